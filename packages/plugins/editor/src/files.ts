import { GableError, LARGEST_FILE } from '@gable/core';
import { signal } from '@gable/ui';
import { FOR_EVERYONE } from './access.ts';
import type { Saving } from './saving.ts';
import type { Selection } from './selection.ts';
import type { EditorContext, EditorState } from './state.ts';

const endsInAny = ({ name }: File, endings: readonly string[]) =>
  endings.some((ending) => name.toLowerCase().endsWith(ending));

/** Shows the browser's chooser. If it is cancelled, `take` is not called. */
export function chooseFile(accept: string, take: (file: File) => void): void {
  const input = document.createElement('input');
  input.type = 'file';
  input.accept = accept;
  input.addEventListener('change', () => {
    const file = input.files?.[0];
    if (file) take(file);
  });
  input.click();
}

/** Opening and saving from the page: by buttons, and by dropping a file on it. */
export class MapFiles {
  /** A file in another format than Gable's, while the user says how to import it. */
  readonly importing = signal<File | null>(null);
  readonly saving: Saving;
  readonly #ctx: EditorContext;
  readonly #state: EditorState;
  readonly #selection: Selection;
  #dismissQuestion: (() => void) | undefined;

  constructor(ctx: EditorContext, state: EditorState, selection: Selection, saving: Saving) {
    this.saving = saving;
    this.#ctx = ctx;
    this.#state = state;
    this.#selection = selection;
    // The question was about the world that was open then.
    ctx.map.onOpen(() => this.#dismissQuestion?.());
    const ending = new AbortController();
    const onDrag = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      if (event.type !== 'drop') return;
      const [file] = event.dataTransfer.files;
      if (file) this.#take(file);
    };
    for (const type of ['dragover', 'drop'] as const) window.addEventListener(type, onDrag, { signal: ending.signal });
    ctx.onDispose(() => ending.abort());
  }

  get #endings(): string[] {
    return [...this.#ctx.map.endings, ...this.#ctx.map.importEndings];
  }

  /** An importer takes no options. */
  canShrink(file: File): boolean {
    return !endsInAny(file, this.#ctx.map.importEndings);
  }

  choose = (): void => chooseFile(this.#endings.join(), (file) => this.#take(file));

  save = (): void => this.#state.attempt(() => this.saving.save());

  cancelImport = (): void => {
    this.importing.value = null;
  };

  open(file: File, as: 'map' | 'stamp', shrink?: number): void {
    this.importing.value = null;
    this.#state.attempt(async () => {
      const { map } = this.#ctx;
      if (file.size > LARGEST_FILE)
        throw new GableError(`Cannot open "${file.name}". It is larger than the limit of ${LARGEST_FILE >> 20} MiB.`);
      const bytes = await file.arrayBuffer().catch(() => {
        throw new GableError(`Cannot open "${file.name}". The browser could not read it.`);
      });
      const read = await map.decode(file.name, new Uint8Array(bytes), { shrink });
      if (as === 'stamp') {
        this.#state.access.requireEditor();
        this.#state.editing.value = true;
        return this.#selection.stamp(read);
      }
      await this.replaceWorld(async () => {
        // A level is opened to go on with it. An import is opened to be walked through.
        if (this.#isImport(file)) this.#state.editing.value = false;
        await map.open(read, { play: true });
        this.saving.markForeign();
      });
    });
  }

  /** On a server it asks first, since one dropped file would otherwise end everybody's work. */
  async replaceWorld(open: () => Promise<void>): Promise<void> {
    const state = this.#state;
    if (!state.access.online) return open();
    if (!state.access.isHost) throw new GableError('Only a host can replace this world.');
    const actions = [{ label: 'Replace it', run: () => state.attempt(open) }];
    this.#dismissQuestion?.();
    this.#dismissQuestion = this.#ctx.notify({ level: 'warning', text: FOR_EVERYONE, actions });
  }

  #isImport(file: File): boolean {
    // The first ending is Gable's own.
    return endsInAny(file, this.#endings.slice(1));
  }

  #take(file: File): void {
    if (this.#isImport(file)) this.importing.value = file;
    else this.open(file, 'map');
  }
}
