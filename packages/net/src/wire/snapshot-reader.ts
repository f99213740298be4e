import { type Block, type Contract, type Marker, PatchBuilder } from '@gable/core';
import type { Answer, PortOutput } from '@gable/core/host';
import type { Snapshot } from '../protocol.ts';
import { BitReader, malformed } from './bits.ts';
import { EntityReader } from './entity-reader.ts';
import { type Layout, type Names, Section, layoutsOf } from './layout.ts';
import { type Land, readChunkEdits } from './patches.ts';
import { ShapeReader } from './shapes.ts';
import { readValue } from './values.ts';

/** What the sections of one snapshot add up to, besides its entities. */
interface Parts {
  palette?: Map<number, Block>;
  markers?: readonly Marker[];
  edits?: PatchBuilder;
  readonly outputs: (PortOutput | Answer)[];
}

/** Reads the snapshots that follow one welcome. Each builds on the one before, so it must be given all, in order. */
export class SnapshotReader {
  readonly #layouts: readonly Layout[];
  #entities: EntityReader | undefined;
  #ports: Names['ports'] = [];
  #shapes = new ShapeReader();
  #tick = 0;
  #ack = 0;

  constructor(contracts: readonly Contract[]) {
    this.#layouts = layoutsOf(contracts);
  }

  /**
   * Gives nothing for a snapshot that comes before the first. In an endless world it needs the replica's grid as `land`,
   * since an edit can give a cell back to the generator.
   */
  read(bytes: Uint8Array, land?: Land): Snapshot | undefined {
    const reader = new BitReader(bytes);
    const first = reader.flag();
    if (first) {
      this.#entities = new EntityReader(this.#layouts);
      this.#shapes = new ShapeReader();
      this.#tick = 0;
      this.#ack = 0;
    }
    if (!this.#entities) return undefined;

    const parts: Parts = { outputs: [] };
    for (let section = reader.uint(); section !== Section.END; section = reader.uint()) {
      this.#readSection(section, reader, parts, land);
    }
    this.#tick += reader.int();
    this.#ack += reader.int();
    const { palette, markers, edits, outputs } = parts;
    return {
      first,
      tick: this.#tick,
      ack: this.#ack,
      backlog: reader.number(),
      ...(palette && { palette: [...palette].sort(([a], [b]) => a - b) }),
      ...(markers && { markers }),
      ...(edits && { edits: edits.build() }),
      entities: this.#entities.take(),
      outputs,
    };
  }

  #readSection(section: number, reader: BitReader, parts: Parts, land: Land | undefined): void {
    const entities = this.#entities!;
    switch (section) {
      case Section.ENTITIES:
        return entities.readEntities(reader);
      case Section.DESTROYED:
        return entities.readDestroyed(reader);
      case Section.SHAPED: {
        const { port: number, payload } = this.#shapes.read(reader);
        const [kind, plugin, port] = this.#ports[number]!;
        parts.outputs.push({ kind, plugin, port, payload });
        return;
      }
      case Section.OUTPUT: {
        const [kind, plugin, port] = this.#ports[reader.uint()]!;
        parts.outputs.push({ kind, plugin, port, payload: readValue(reader) });
        return;
      }
      case Section.ANSWER:
        parts.outputs.push(readValue(reader) as Answer);
        return;
      case Section.EDITS:
        parts.edits ??= new PatchBuilder();
        return readChunkEdits(reader, parts.edits, land);
      case Section.PALETTE:
        parts.palette = new Map([...(parts.palette ?? []), ...(readValue(reader) as Map<number, Block>)]);
        return;
      case Section.MARKERS:
        parts.markers = readValue(reader) as Marker[];
        return;
      case Section.NAMES: {
        const names = JSON.parse(reader.text()) as Names;
        this.#ports = names.ports;
        return entities.name(names.components);
      }
      default:
        throw malformed('A section of it is of no known kind.');
    }
  }
}
