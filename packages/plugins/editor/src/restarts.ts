import type { MapToken } from '@gable/core';
import type { Clip } from './clip.ts';
import type { EditorContext, EditorState } from './state.ts';

interface Left {
  /** Tells whether the map is still the one that the rest belongs to. */
  readonly token: MapToken;
  readonly giveBack: (state: EditorState) => void;
  readonly clip: Clip | null;
}

/** What each game's editor left when it was stopped. A game is told by its bitECS world, which lasts as long as it does. */
const leftByGame = new WeakMap<object, Left>();

/** The editor stops whenever the cursor does. This carries its history, selection and clipboard over to its next start. */
export function surviveRestarts(ctx: EditorContext, state: EditorState): void {
  const left = leftByGame.get(ctx.world);
  leftByGame.delete(ctx.world);
  if (left) state.clip.value = left.clip;
  if (left && !ctx.map.changesSince(left.token).whole) {
    left.giveBack(state);
    // Another map may have been on its way when the editor started, so that it heard nothing of the opening.
    const stopWaiting = ctx.map.onBegin(() => {
      stopWaiting();
      state.forgetMap();
    });
    ctx.map.onOpen(stopWaiting);
  }
  ctx.onDispose(() => {
    const { token } = ctx.map.changesSince();
    leftByGame.set(ctx.world, { token, giveBack: state.keep(), clip: state.clip.peek() });
  });
}
