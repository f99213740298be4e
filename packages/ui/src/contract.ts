import { definePlugin, service } from '@gable/core';
import type { Ui } from './api.ts';

/**
 * The contract of the interface layer, which is always on. {@link useUi} gives its service.
 *
 * On a page it defines the actions with which a gamepad works a menu: `ui.up`, `ui.down`, `ui.left`, `ui.right`,
 * `ui.choose` and `ui.back`.
 */
export default definePlugin({
  id: 'ui',
  source: import.meta.url,
  builtin: true,
  mainService: service<Ui | undefined>(),
});
