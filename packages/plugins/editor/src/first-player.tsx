import type character from '@gable/plugin-character';
import { Keys, signal } from '@gable/ui';
import type { Parts } from './parts.ts';

/** When editing ends in a map that has no player, one is made at the spawn point. With no such point, it says so. */
export function addFirstPlayer({ ctx, ui, state }: Parts): void {
  const lacksSpawn = signal(false);
  const characters = () => ctx.find<typeof character>('character');

  function enter(): void {
    const isWanted = !state.editing.value && ctx.focus() === undefined && characters() !== undefined;
    const hasSpawn = ctx.map.markers.some(({ kind }) => kind === 'spawn');
    if (isWanted && hasSpawn) characters()!.ports.enter.send();
    lacksSpawn.value = isWanted && !hasSpawn;
  }

  let wasEditing = state.editing.peek();
  ctx.onDispose(
    state.editing.subscribe((isEditing) => {
      // The click that sets the spawn point may still be on its way.
      if (wasEditing) state.later(enter);
      wasEditing = isEditing;
    }),
  );
  ctx.system('update', () => {
    if (lacksSpawn.peek() && (state.editing.peek() || ctx.focus() !== undefined)) lacksSpawn.value = false;
  });

  const Hint = () =>
    lacksSpawn.value && (
      <div class="pill status">
        There is no player yet. Go back to editing with <Keys of={['Tab']} />, and set a spawn point.
      </div>
    );
  ui.hud('bottom', Hint, { label: 'No player' });
}
