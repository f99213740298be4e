import { component, definePlugin } from '@gable/core';
import cursor from '@gable/plugin-cursor';

/** Data on a door's cell. */
export const Door = component('Door', { timesOpened: 0 }, { replicated: true, saved: true });

/** A block of its own, which opens and shuts when the player interacts with it. */
export default definePlugin({ id: 'door', source: import.meta.url, requires: [cursor], components: [Door] });
