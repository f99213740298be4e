import { GableError, messageOf } from '../errors.ts';
import type { Signal } from '../exchange/protocol.ts';

/** Rapier's wasm, in a build that starts without it. */
export interface PhysicsDownload {
  /** Returns the worker, and hands it the wasm as soon as that is there. */
  equip(worker: Worker): Worker;
  /** Begins to fetch and compile the wasm, unless that has begun. */
  begin(): void;
  /** Resolves when every worker has been handed the wasm, or rejects with why it did not come. */
  readonly done: Promise<void>;
  /** Called with the share that has arrived, from 0 to 1. */
  onProgress: (share: number) => void;
  /** Gives up, as the game has ended. */
  cancel(): void;
}

/** Seconds without a single byte after which a download is taken to have failed. A slow one may take any time. */
const PATIENCE = 30;

/** Fetches and compiles a wasm file. `received` is called with the bytes so far. */
async function compile(address: string, signal: AbortSignal, received: (bytes: number) => void) {
  const response = await fetch(address, { signal });
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  const counting = count(response.clone(), received);
  // Compiling as it arrives needs the right type, which not every host gives.
  const compiling =
    response.headers.get('content-type') === 'application/wasm'
      ? WebAssembly.compileStreaming(response)
      : response.arrayBuffer().then((bytes) => WebAssembly.compile(bytes));
  const [compiled] = await Promise.all([compiling, counting]);
  return compiled;
}

/** It reads a copy, because a browser keeps the compiled code only of a response that is compiled as it came. */
function count(copy: Response, received: (bytes: number) => void): Promise<void> {
  let bytes = 0;
  function write(piece: Uint8Array): void {
    bytes += piece.length;
    received(bytes);
  }
  return copy.body!.pipeTo(new WritableStream({ write }));
}

/** `size` is the file's length in bytes, which a host that compresses it does not tell. */
export function physicsDownload(address: string, size: number): PhysicsDownload {
  const aborter = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;
  let begin!: () => void;

  function received(bytes: number): void {
    clearTimeout(timer);
    const giveUp = () => aborter.abort(new Error(`nothing arrived for ${PATIENCE} seconds`));
    if (bytes < size) timer = setTimeout(giveUp, PATIENCE * 1000);
    download.onProgress(bytes / size);
  }

  async function load(): Promise<WebAssembly.Module> {
    try {
      received(0);
      return await compile(address, aborter.signal, received);
    } catch (error) {
      const cause = messageOf(aborter.signal.reason ?? error);
      throw new GableError(
        `The simulation's worker could not start: its wasm could not be loaded (${cause}). Check the connection, and reload the page.`,
      );
    } finally {
      clearTimeout(timer);
    }
  }

  const begun = new Promise<void>((resolve) => {
    begin = resolve;
  });
  const loaded = begun.then(load);
  const download: PhysicsDownload = {
    begin,
    done: loaded.then(() => {}),
    onProgress() {},
    cancel: () => aborter.abort(),
    equip(worker) {
      loaded.then((compiled) => worker.postMessage({ compiled })).catch(() => {});
      // A worker that is blocked fetches the wasm itself, but only this download notices one that has stalled.
      worker.addEventListener('message', ({ data }: MessageEvent<Signal | undefined>) => {
        if (data?.gable === 'blocked') begin();
      });
      return worker;
    },
  };
  download.done.catch(() => {});
  return download;
}
