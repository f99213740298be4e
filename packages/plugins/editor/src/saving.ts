import { type GableMap, GableError, type WorldInfo } from '@gable/core';
import type autosave from '@gable/plugin-autosave';
import type levels from '@gable/plugin-levels';
import { signal } from '@gable/ui';
import type { Level } from './level.ts';
import type { EditorContext } from './state.ts';

const ENDING = /\.[^./\\]*$/;
const NOTICE_MS = 4000;

/** "The Old Mill" becomes "the-old-mill". */
const stemOf = (title: string) => (title.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ['map']).join('-');

/** What is known of the saving of one world. */
interface SaveRecord {
  /** By level, the file in the project that it was last saved as. */
  readonly files: Map<string, string>;
  /** The world's count of changes at its last save. */
  changes: number;
  /** It came from the user's own disk, so a file of the same name in the project may be another map. */
  isForeign: boolean;
}

/** The level as it was at one moment, with where it came from. Another world may open while it is being saved. */
interface Taken {
  readonly map: GableMap;
  readonly world: WorldInfo;
  readonly record: SaveRecord;
  readonly origin: string;
  readonly changes: number;
}

/** They are outside the editor's setup, so that they outlast its being off. */
const records = new WeakMap<WorldInfo, SaveRecord>();

/** Saves the level into the project under the dev server, and as a download anywhere else. */
export class Saving {
  /** True while the user is asked which file of the project to save as. */
  readonly asking = signal(false);
  readonly #ctx: EditorContext;
  readonly #level: Level;
  #dismiss: (() => void) | undefined;

  constructor(ctx: EditorContext, level: Level) {
    this.#ctx = ctx;
    this.#level = level;
    ctx.map.onOpen(() => {
      this.asking.value = false;
    });
  }

  get hasProject(): boolean {
    return this.#ctx.files.saveInProject !== undefined;
  }

  get isChanged(): boolean {
    return this.#ctx.map.world.changes !== this.#record.changes;
  }

  /** The level's path, without an ending. It follows from the open world alone, so it never outlasts that. */
  get stem(): string {
    const ctx = this.#ctx;
    const file = this.#record.files.get(this.#origin) ?? this.#origin;
    if (file !== '') return file.replace(/\?[^.]*$/, '').replace(ENDING, '');
    const kept = ctx.find<typeof autosave>('autosave')?.service?.current;
    return stemOf(kept?.name ?? ctx.map.world.name ?? '');
  }

  markForeign(): void {
    this.#record.isForeign = true;
  }

  /** It asks for a name unless the level was read from the project or has been saved there. */
  async save(): Promise<void> {
    if (!this.hasProject) return this.download('.gable');
    const taken = await this.#take();
    const file = taken.record.files.get(taken.origin) ?? (await this.#sourceInProject(taken));
    if (file) await this.#saveInProject(file, taken);
    else this.asking.value = true;
  }

  async saveAs(file: string): Promise<void> {
    await this.#saveInProject(file, await this.#take());
  }

  async download(ending: string): Promise<void> {
    const { map, record, changes } = await this.#take();
    const file = this.stem.replace(/^.*[/\\]/, '') + ending;
    const { contents, lost } = this.#encode(file, map);
    await this.#ctx.files.write(file, contents);
    if (ending === '.gable') record.changes = changes;
    if (lost.length > 0) this.#ctx.notify({ level: 'warning', text: lost.join(' ') });
  }

  get #record(): SaveRecord {
    const { world } = this.#ctx.map;
    const record = records.get(world) ?? { files: new Map(), changes: 0, isForeign: false };
    records.set(world, record);
    return record;
  }

  /** The file or the name that the open level goes by. It is empty for a map that has neither. */
  get #origin(): string {
    const peer = this.#ctx.find<typeof levels>('levels');
    // A game may have a plugin of its own by that name.
    if (!peer?.service?.travel || peer.options.first === undefined) return this.#ctx.map.world.source ?? '';
    return peer.service.current === peer.options.first ? '' : peer.service.current;
  }

  async #saveInProject(file: string, { map, record, origin, changes }: Taken): Promise<void> {
    await this.#ctx.files.saveInProject!(file, this.#encode(file, map).contents);
    record.files.set(origin, file);
    record.changes = changes;
    this.#dismiss?.();
    this.#dismiss = this.#ctx.notify(`Saved as public/${file}.`);
    setTimeout(this.#dismiss, NOTICE_MS);
  }

  async #sourceInProject({ world, record, origin }: Taken): Promise<string | undefined> {
    const file = origin.replace(/^\.?\//, '');
    // A world from the library may be older than the file that it once began as.
    const isRead = world.source !== undefined && !record.isForeign;
    if (!isRead || !file.endsWith('.gable')) return undefined;
    const listed = await this.#ctx.files.list?.();
    return listed?.includes(file) ? file : undefined;
  }

  async #take(): Promise<Taken> {
    await this.#level.settle();
    const { world } = this.#ctx.map;
    if (world.trialOf) throw new GableError('A test is not saved. Stop it, and save the level.');
    if (this.#ctx.recordings.playback) throw new GableError('A replay is not saved. Return to the game first.');
    const facts = { world, record: this.#record, origin: this.#origin, changes: world.changes };
    return { ...facts, map: await this.#level.fetch() };
  }

  #encode(file: string, map: GableMap) {
    if (map.generator && !file.endsWith('.gable')) {
      throw new GableError('An endless world has no edge. Select a part of it, and export the selection.');
    }
    return this.#ctx.map.encode(file, map);
  }
}
