import type { MapToken, WorldInfo } from '@gable/core';
import type { Clip } from './clip.ts';
import type { EditorContext, EditorState } from './state.ts';

interface Left {
  /** Tells whether the map is still the one that the rest belongs to. */
  readonly token: MapToken;
  readonly world: WorldInfo;
  /** A replay was being watched, so the token is the replay's, and the map that was set aside has not changed since. */
  readonly wasWatching: boolean;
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
  /** The world that the history belongs to. It is never that of a replay which is being watched. */
  let world = ctx.map.world;
  /** Another map may have been on its way when the editor started, so that it heard nothing of the opening. */
  let mayBeStale = false;
  if (left && (left.wasWatching || !ctx.map.changesSince(left.token).whole)) {
    left.giveBack(state);
    world = left.world;
    mayBeStale = true;
  }
  ctx.map.onOpen(() => {
    mayBeStale = false;
  });
  ctx.map.onBegin(() => {
    if (ctx.recordings.playback) return;
    if (mayBeStale && ctx.map.world !== world) state.forgetMap();
    world = ctx.map.world;
  });
  ctx.onDispose(() => {
    const { token } = ctx.map.changesSince();
    const wasWatching = ctx.recordings.playback !== undefined;
    leftByGame.set(ctx.world, { token, world, wasWatching, giveBack: state.keep(), clip: state.clip.peek() });
  });
}
