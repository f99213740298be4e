import type { Supervisor } from '../supervisor/supervisor.ts';
import type { FrameLoop } from './frame-loop.ts';
import type { Notices } from './notices.ts';
import type { PhysicsDownload } from './physics-download.ts';

export interface StartupParts {
  readonly supervisor: Pick<Supervisor, 'clock' | 'ended'>;
  readonly frames: Pick<FrameLoop, 'tick'>;
  readonly notices: Pick<Notices, 'tasks' | 'holdsPicture'>;
  /** Resolves after the next frame. */
  drawn(): Promise<void>;
}

const PHYSICS = 'Loading the physics';
/** The wasm must still be compiled when its last byte has come, so the bar stops short of its end. */
const ARRIVED = 0.98;

/** Resolves when the open world can be drawn. No tick runs, so it needs no physics. */
export async function untilPicture({ supervisor, frames, notices, drawn }: StartupParts): Promise<void> {
  // The main halves look at the world, and say what they must load for it.
  await frames.tick(0, false);
  while (notices.holdsPicture) await drawn();
  await drawn();
  if (supervisor.ended) throw supervisor.ended;
}

/** Fetches the physics, with a loading bar. */
export async function untilDownloaded(
  physics: PhysicsDownload,
  progress: (label: string, share: number) => void,
): Promise<void> {
  progress(PHYSICS, 0);
  physics.onProgress = (share) => progress(PHYSICS, Math.min(share, ARRIVED));
  physics.begin();
  await physics.done;
  progress(PHYSICS, 1);
}

/** Resolves when the first tick has run, and no loading bar is open. */
export async function untilPlay({ supervisor, frames, notices, drawn }: StartupParts): Promise<void> {
  await frames.tick(supervisor.clock.stopped ? 0 : 1, false);
  while (notices.tasks.size > 0) await drawn();
  await drawn();
  if (supervisor.ended) throw supervisor.ended;
}
