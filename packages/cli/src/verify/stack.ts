/** Enough to get from a stand-in, through a library or the engine, to the plugin that called. */
const FRAMES = 16;

/** The stack of the caller, as text. It runs in Node and on the page. */
export function stackHere(): string {
  const limit = Error.stackTraceLimit;
  Error.stackTraceLimit = FRAMES;
  const { stack = '' } = new Error();
  Error.stackTraceLimit = limit;
  return stack;
}
