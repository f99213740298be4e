import { CHUNK_CELLS, type Edit, type Patch, PatchBuilder, physics } from '@gable/core';
import { chunksIn } from '@gable/core/host';
import type { Simulation } from '@gable/physics-worker/host';

/** A copy is kept of each chunk that holds a prediction. A larger edit waits for the server. */
const MOST_CHUNKS = 256;

/** Lays the edits that this player has predicted over the server's cells, and takes them back. */
export class PredictedEdits {
  readonly #sim: Pick<Simulation, 'grid' | 'edits' | 'cellData'>;
  /** The server's cells, for the chunks that hold a prediction. */
  readonly #real = new Map<number, Uint16Array>();
  #isFromServer = false;

  /** `predicted` hears of each predicted edit, as a patch that names the cells which it changed. */
  constructor(sim: Pick<Simulation, 'grid' | 'edits' | 'cellData'>, predicted: (cells: Patch) => void) {
    this.#sim = sim;
    const { onChange } = sim.edits;
    sim.edits.onChange = (edit) => {
      onChange?.(edit);
      if (this.#isFromServer) return;
      this.#keepReal(edit.undo);
      predicted(edit.undo);
    };
  }

  /** Only the server adds blocks to the palette, so an edit with a new one is left to it. It throws for a bad edit. */
  canPredict(edit: Edit): boolean {
    const { target } = this.#sim.edits.check(physics.id, edit);
    if ('patch' in target) return target.patch.size <= MOST_CHUNKS;
    return chunksIn(target.box) <= MOST_CHUNKS && this.indexOf(target.block) !== undefined;
  }

  /** A block's index, unless it would have to be added to the palette. */
  indexOf(block: string | number): number | undefined {
    const { palette } = this.#sim.grid;
    const { size } = palette;
    const index = palette.tentatively(() => palette.resolve(block));
    return index < size ? index : undefined;
  }

  /**
   * Writes the server's edits, and takes back every prediction but for the cells that `kept` names. It is all one edit,
   * so a prediction that has come true changes no cell, and nothing is meshed again.
   */
  settle(fromServer: Patch | undefined, kept: readonly Patch[]): void {
    const patch = new Map(fromServer);
    for (const [key, real] of this.#real) {
      writeRuns(real, patch.get(key));
      const keptRuns = kept.flatMap((cells) => cells.get(key) ?? []);
      const runs = this.#runsTowards(key, real, keptRuns);
      if (runs) patch.set(key, runs);
      else patch.delete(key);
      if (keptRuns.length === 0) this.#real.delete(key);
    }
    if (patch.size > 0) this.#apply(patch);
  }

  #keepReal(undo: Patch): void {
    for (const [key, runs] of undo) {
      if (this.#real.has(key)) continue;
      const real = this.#sim.grid.at(key).cells.slice();
      writeRuns(real, runs);
      this.#real.set(key, real);
    }
  }

  /** The runs that make a chunk as the server has it, apart from the kept cells. */
  #runsTowards(key: number, real: Uint16Array, keptRuns: readonly Uint16Array[]): Uint16Array | undefined {
    const { cells } = this.#sim.grid.at(key);
    const wanted = real.slice();
    for (const runs of keptRuns) {
      for (let at = 0; at < runs.length; at += 3) {
        const start = runs[at]!;
        wanted.set(cells.subarray(start, start + runs[at + 1]!), start);
      }
    }
    const changes = new PatchBuilder();
    for (let at = 0; at < CHUNK_CELLS; at++) {
      if (wanted[at] !== cells[at]) changes.run(key, at, 1, wanted[at]!);
    }
    return changes.build().get(key);
  }

  #apply(patch: Patch): void {
    const { edits, cellData } = this.#sim;
    // What becomes of the entities on these cells is in the snapshot.
    edits.cellData = undefined;
    this.#isFromServer = true;
    edits.apply(edits.check(physics.id, { patch, force: true }));
    this.#isFromServer = false;
    edits.cellData = cellData;
  }
}

function writeRuns(cells: Uint16Array, runs: Uint16Array | undefined): void {
  if (!runs) return;
  for (let at = 0; at < runs.length; at += 3) cells.fill(runs[at + 2]!, runs[at], runs[at]! + runs[at + 1]!);
}
