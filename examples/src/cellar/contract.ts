import { component, definePlugin, port } from '@gable/core';
import character from '@gable/plugin-character';
import levels from '@gable/plugin-levels';

/** On the player who carries the key. It is saved, so it goes along from level to level. */
export const Key = component('Key', { opens: 'gate' }, { replicated: true, saved: true });

/** Two levels: the key to the gate in the yard lies in the cellar. The command `cellar` begins a game. */
export default definePlugin({
  id: 'cellar',
  source: import.meta.url,
  requires: [character, levels],
  components: [Key],
  ports: { trips: port.state(0) },
});
