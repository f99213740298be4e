import type { Context } from './context.ts';
import type { Keeper } from './keeper.ts';
import { photograph } from './photograph.ts';
import type { Saver } from './saver.ts';
import type { Storage } from './storage.ts';

/** Seconds between two pictures of a world that is being played. */
const EVERY = 30;
/** Seconds that a world gets to appear before its first picture, unless it is edited sooner. */
const WARM_UP = 3;

/** Takes a picture of each kept world now and then. A world is no worse for having none, so failures are ignored. */
export function takePictures(ctx: Context, canvas: HTMLCanvasElement, saver: Saver, storage: Storage): void {
  let subject: Keeper | undefined;
  let dueAt = 0;
  let isFirst = true;

  async function take(keeper: Keeper): Promise<void> {
    const picture = await photograph(canvas);
    const { writer } = keeper;
    keeper.picture = picture;
    // A newer picture can wait for the next save.
    writer?.note({ picture });
    if (!writer || keeper.hasStoredPicture) return;
    keeper.hasStoredPicture = true;
    await storage.write(writer.id, { notes: { picture }, writer: writer.token });
    saver.changed.call();
  }

  let isReady = false;
  function noteReady(): void {
    isReady = true;
  }
  ctx.ready.then(noteReady).catch(() => {});

  ctx.system('draw', ({ time }) => {
    const { keeper } = saver;
    if (keeper !== subject) {
      subject = keeper;
      dueAt = time + WARM_UP;
      isFirst = true;
    }
    // Models may still be on their way until the game is ready.
    if (!isReady) return;
    if (!keeper || (!keeper.writer && !keeper.isDue)) return;
    const isEarly = isFirst && !keeper.hasStoredPicture && keeper.world!.changes > 0;
    const isDue = time >= dueAt && (!ctx.clock.stopped || !keeper.hasStoredPicture || keeper.isChanged);
    if (!isEarly && !isDue) return;
    dueAt = time + (isEarly ? WARM_UP : EVERY);
    isFirst = false;
    take(keeper).catch(() => {});
  });
}
