import { messageOf } from '../errors.ts';

async function compile(address: string): Promise<WebAssembly.Module> {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  // Compiling as it arrives needs the right type, which not every host gives.
  return response.headers.get('content-type') === 'application/wasm'
    ? WebAssembly.compileStreaming(response)
    : WebAssembly.compile(await response.arrayBuffer());
}

/** Begins to fetch and compile a wasm file. Returns what hands it to a worker, as its first message. */
export function wasmFor(address: string): (worker: Worker) => Worker {
  const message = compile(address).then(
    (compiled) => ({ compiled }),
    (error: unknown) => ({ problem: `its wasm could not be loaded (${messageOf(error)})` }),
  );
  return (worker) => {
    void message.then((data) => worker.postMessage(data));
    return worker;
  };
}
