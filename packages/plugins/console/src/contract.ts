import { definePlugin } from '@gable/core';

/**
 * A panel for typing console commands. On a page it defines the action `console`, which opens it and is bound to
 * `Backquote`. Commands work without it too, through `ctx.run` and `gable run`. The engine's own commands are listed
 * under {@link physics}.
 */
export default definePlugin({ id: 'console', source: import.meta.url });
