/** Lets a page's worker run before Rapier's wasm has arrived. Only the build's own loader of Rapier imports this. */
import { messageOf } from '@gable/core';
import type { Signal } from '@gable/core/host';

const signal = (message: Signal) => self.postMessage(message);

/** Nothing else runs on this thread meanwhile, so the watchdog is told not to take it for a hang. */
function fetchAndWait(address: string): WebAssembly.Module {
  signal({ gable: 'blocked' });
  try {
    const request = new XMLHttpRequest();
    request.open('GET', address, false);
    request.responseType = 'arraybuffer';
    request.send();
    if (request.status !== 200) throw new Error(`the server answered ${request.status}`);
    return new WebAssembly.Module(request.response as ArrayBuffer);
  } catch (error) {
    // The plugin that happened to need the wasm is not to blame.
    signal({ gable: 'fatal', message: `its wasm could not be loaded (${messageOf(error)})`, row: undefined });
    throw error;
  } finally {
    signal({ gable: 'unblocked' });
  }
}

/**
 * Starts the wasm when the page hands it over, which is before the first tick. `bind` gives Rapier the wasm's exports.
 *
 * A plugin may need the wasm sooner, as by sweeping a shape in its setup. Such a call cannot be put off, so it fetches
 * the wasm and waits. It then gets the same answer as if the wasm had always been there, and only the picture is later.
 */
export function startLater(address: string, imports: WebAssembly.Imports, bind: (exports: object) => void): void {
  let instance: WebAssembly.Instance | undefined;

  function start(compiled: WebAssembly.Module): WebAssembly.Instance {
    instance = new WebAssembly.Instance(compiled, imports);
    bind(instance.exports);
    return instance;
  }

  function exportNow(_: object, name: string): unknown {
    const { exports } = instance ?? start(fetchAndWait(address));
    return exports[name];
  }

  bind(new Proxy({}, { get: exportNow }));
  self.addEventListener('message', ({ data }: MessageEvent<{ compiled?: WebAssembly.Module } | undefined>) => {
    if (data?.compiled && !instance) start(data.compiled);
  });
}
