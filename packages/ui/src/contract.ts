import { definePlugin, service } from '@gable/core';
import type { Ui } from './api.ts';

export default definePlugin({
  id: 'ui',
  source: import.meta.url,
  builtin: true,
  mainService: service<Ui | undefined>(),
});
