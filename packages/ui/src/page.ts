import { Cancelled, GableError, type Game, messageOf } from '@gable/core';

/** Starts a game on a page, gives it a name on `window`, and says so in plain words if it cannot start. */
export function startOnPage(canvas: HTMLCanvasElement, global: string | false, create: () => Game): Game {
  if (!(canvas instanceof HTMLCanvasElement))
    throw new GableError(`start() needs a canvas element, not ${String(canvas)}.`);
  const game = attempt(create);
  if (global !== false) Object.assign(window, { [global]: game });
  game.ready.catch((error: unknown) => {
    if (error instanceof Cancelled) return;
    const message = document.createElement('p');
    message.role = 'alert';
    message.textContent = `The game could not start. ${messageOf(error)}`;
    message.style.cssText =
      'max-width:36em;margin:20vh auto;padding:1em 1.4em;border-radius:10px;font:16px/1.5 system-ui,sans-serif;color:#f3f5f8;background:#171d27';
    canvas.style.display = 'none';
    canvas.after(message);
  });
  return game;
}

/** A game that cannot be made is replaced by one whose `ready` rejects, so that every failure is reported in the same way. */
function attempt(create: () => Game): Game {
  try {
    if (typeof Worker === 'undefined') throw new GableError('It needs Web Workers, which this browser does not offer.');
    return create();
  } catch (error) {
    const ready = Promise.reject(error as Error);
    const fail = (): never => {
      throw error;
    };
    return {
      shown: ready,
      ready,
      run: () => ready,
      drawn: () => ready,
      use: fail,
      faults: [],
      dispose() {},
      get context() {
        return fail();
      },
    };
  }
}
