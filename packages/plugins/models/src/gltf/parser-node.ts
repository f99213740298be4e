/** `#parser` in Node. A headless game has no frames to hold up, so it reads files on its own thread. */
import { type Loaded, measured } from '../loaded.ts';
import type { ReadLinked } from './file.ts';

export class Parser {
  async parse(bytes: Promise<Uint8Array>, read: ReadLinked, without: readonly string[]): Promise<Loaded> {
    const [{ readGltf }, file] = await Promise.all([import('./read.ts'), bytes]);
    return measured(await readGltf(file, read, without));
  }

  /** There is no worker to end. */
  stop(): void {}
}
