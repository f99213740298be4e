import { definePlugin } from '@gable/core';

/**
 * A panel for typing console commands, which the backquote key opens. Commands work without it too, through `ctx.run`
 * and `gable run`. The engine's own commands are listed with the `physics` contract.
 */
export default definePlugin({ id: 'console', source: import.meta.url });
