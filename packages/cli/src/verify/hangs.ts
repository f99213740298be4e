/** Finds out where a thread is stuck. */
import { Session } from 'node:inspector/promises';
import { setTimeout } from 'node:timers/promises';
import type { Place, Places } from './places.ts';
import { type Outcome, blocked, outcomeOf } from './report.ts';

const SAMPLES = 8;
const SAMPLE_MS = 60;
/** The simulation's thread adds a last line with the plugins that are at work in it. */
const STACK = 'Error.stackTraceLimit = 50; `${new Error().stack}\\nat work: ${globalThis.gableAtWork?.() ?? ""}`';

const atWorkIn = (stack: string): string[] => /\nat work: (.+)$/.exec(stack)?.[1]!.split(',') ?? [];

/** Several stacks of each of this process's worker threads. The inspector gets them even from a thread that never yields. */
export async function sampleThreads(): Promise<string[]> {
  const session = new Session();
  const threads: string[] = [];
  const stacks: string[] = [];
  session.connect();
  session.on('NodeWorker.attachedToWorker', ({ params }) => threads.push(params.sessionId));
  session.on('NodeWorker.receivedMessageFromWorker', ({ params }) => {
    stacks.push(String(JSON.parse(params.message).result?.result?.value));
  });
  await session.post('NodeWorker.enable', { waitForDebuggerOnStart: false });
  for (let id = 1; id <= SAMPLES; id++) {
    const message = JSON.stringify({ id, method: 'Runtime.evaluate', params: { expression: STACK } });
    for (const sessionId of threads) await session.post('NodeWorker.sendMessageToWorker', { sessionId, message });
    await setTimeout(SAMPLE_MS);
  }
  session.disconnect();
  return stacks;
}

/**
 * Blames a hang on the plugin whose code is innermost in the stacks. It gives nothing if they show no plugin.
 * `hasStalled` says that the game has had far longer than any of the engine's own work takes.
 */
export function outcomeOfHang(
  stacks: readonly string[],
  plugin: string,
  places: Places,
  hasStalled = false,
): Outcome | undefined {
  const innermost = stacks.flatMap((stack): Place[] => places.inPlugins(stack).slice(0, 1));
  const own = innermost.find((place) => place.plugin === plugin);
  const [other] = innermost;
  if (!own && other) return blocked(`Another plugin, "${other.plugin}", hangs at ${other.text}.`);
  // A job that yields at once is hardly ever caught in its own code.
  const atWork = hasStalled ? stacks.flatMap(atWorkIn) : [];
  if (!own && !atWork.includes(plugin))
    return atWork.length > 0 ? blocked(`Another plugin, "${atWork.at(-1)}", has work that never ends.`) : undefined;
  return outcomeOf([
    {
      cause: 'endless loop',
      text: 'It hangs: its code runs on and on, and the game gets no further.',
      place: own?.text,
      fix: 'Give the loop an end. A job must end too. To wait for something, look for it again in the next tick.',
    },
  ]);
}
