import { GableError, type WorldInfo } from '@gable/core';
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

/** Saves the level into the project under the dev server, and as a download anywhere else. */
export class Saving {
  /** True while the user is asked which file of the project to save as. */
  readonly asking = signal(false);
  readonly #ctx: EditorContext;
  readonly #level: Level;
  readonly #records = new WeakMap<WorldInfo, SaveRecord>();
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
    this.#refuseInTest();
    const file = this.#record.files.get(this.#origin) ?? (await this.#sourceInProject());
    if (file) await this.saveAs(file);
    else this.asking.value = true;
  }

  async saveAs(file: string): Promise<void> {
    const { contents, record, origin, changes } = await this.#encode(file);
    await this.#ctx.files.saveInProject!(file, contents);
    record.files.set(origin, file);
    record.changes = changes;
    this.#dismiss?.();
    this.#dismiss = this.#ctx.notify(`Saved as public/${file}.`);
    setTimeout(this.#dismiss, NOTICE_MS);
  }

  async download(ending: string): Promise<void> {
    const file = this.stem.replace(/^.*[/\\]/, '') + ending;
    const { contents, lost, record, changes } = await this.#encode(file);
    await this.#ctx.files.write(file, contents);
    if (ending === '.gable') record.changes = changes;
    if (lost.length > 0) this.#ctx.notify({ level: 'warning', text: lost.join(' ') });
  }

  get #record(): SaveRecord {
    const { world } = this.#ctx.map;
    const record = this.#records.get(world) ?? { files: new Map(), changes: 0, isForeign: false };
    this.#records.set(world, record);
    return record;
  }

  /** The file or the name that the open level goes by. It is empty for a map that has neither. */
  get #origin(): string {
    const peer = this.#ctx.find<typeof levels>('levels');
    if (!peer) return this.#ctx.map.world.source ?? '';
    return peer.service.current === peer.options.first ? '' : peer.service.current;
  }

  async #sourceInProject(): Promise<string | undefined> {
    const file = this.#origin.replace(/^\.?\//, '');
    // A world from the library may be older than the file that it once began as.
    const isRead = this.#ctx.map.world.source !== undefined && !this.#record.isForeign;
    if (!isRead || !file.endsWith('.gable')) return undefined;
    const listed = await this.#ctx.files.list?.();
    return listed?.includes(file) ? file : undefined;
  }

  #refuseInTest(): void {
    if (this.#ctx.map.world.trialOf) throw new GableError('A test is not saved. Stop it, and save the level.');
    if (this.#ctx.recordings.playback) throw new GableError('A replay is not saved. Return to the game first.');
  }

  async #encode(file: string) {
    const { map } = this.#ctx;
    await this.#level.settle();
    this.#refuseInTest();
    const level = this.#level.snapshot();
    if (level.generator && !file.endsWith('.gable')) {
      throw new GableError('An endless world has no edge. Select a part of it, and export the selection.');
    }
    return { ...map.encode(file, level), record: this.#record, origin: this.#origin, changes: map.world.changes };
  }
}
