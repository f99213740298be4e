import { GableError, LARGEST_FILE } from '@gable/core';
import { type Context, attempt } from './context.ts';

const ENDING = '.gablerec';

async function watchFile(ctx: Context, file: File): Promise<void> {
  if (file.size > LARGEST_FILE)
    throw new GableError(`Cannot replay "${file.name}". It is larger than the limit of ${LARGEST_FILE >> 20} MiB.`);
  const { name } = await ctx.recordings.add(file.name, new Uint8Array(await file.arrayBuffer()));
  await ctx.recordings.watch(name);
  if (ctx.input.context === 'menu') ctx.notify('The replay has begun. Close the menu to see it.');
}

/** Asks for a recording, and plays it. */
export function chooseRecording(ctx: Context): void {
  const input = document.createElement('input');
  input.type = 'file';
  input.accept = ENDING;
  input.addEventListener('change', () => {
    const file = input.files?.[0];
    if (file) void attempt(ctx, () => watchFile(ctx, file));
  });
  input.click();
}

/** Plays a recording that is dropped on the page. Other files are left to whoever else takes them. */
export function acceptDrops(ctx: Context): void {
  function allow(event: DragEvent): void {
    if (event.dataTransfer?.types.includes('Files')) event.preventDefault();
  }
  function take(event: DragEvent): void {
    const file = event.dataTransfer?.files[0];
    if (!file?.name.toLowerCase().endsWith(ENDING)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    void attempt(ctx, () => watchFile(ctx, file));
  }
  const ending = new AbortController();
  window.addEventListener('dragover', allow, { signal: ending.signal });
  window.addEventListener('drop', take, { signal: ending.signal, capture: true });
  ctx.onDispose(() => ending.abort());
}
