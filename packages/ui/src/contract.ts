import { definePlugin, service } from '@gable/core';
import type { Ui } from './api.ts';

/** The contract of the interface layer, which is always on. {@link useUi} gives its service. */
export default definePlugin({
  id: 'ui',
  source: import.meta.url,
  builtin: true,
  mainService: service<Ui | undefined>(),
});
