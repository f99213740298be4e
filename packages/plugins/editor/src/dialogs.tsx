import { messageOf } from '@gable/core';
import { type Ui, effect, signal, untracked } from '@gable/ui';
import { countIn } from './fields.ts';
import type { MapFiles } from './files.ts';
import type { EditorContext, EditorState } from './state.ts';

const MOST_SHRINK = 256;

/** Asks how a file of another format is to be opened, until the result is called. */
function askAboutImport(ui: Ui, files: MapFiles, file: File) {
  const canShrink = files.canShrink(file);
  // The field keeps what is typed, so that it can be emptied on the way to another number.
  let shrink = canShrink ? 1 : undefined;
  const Import = () => (
    <>
      <h1>Import</h1>
      <p class="dim import">{file.name}</p>
      <button class="main" onClick={() => files.open(file, 'map', shrink)}>
        As the map
      </button>
      <button onClick={() => files.open(file, 'stamp', shrink)}>As a stamp</button>
      {canShrink && (
        <label class="import">
          Shrink by{' '}
          <input
            type="number"
            min={1}
            max={MOST_SHRINK}
            defaultValue={1}
            onInput={(event) => {
              shrink = countIn(event.currentTarget, MOST_SHRINK);
            }}
          />
        </label>
      )}
      <button onClick={files.cancelImport}>Cancel</button>
    </>
  );
  return ui.dialog(Import, { label: 'Import', cancel: files.cancelImport });
}

/** Shows the import question and the key list for as long as the editor's state asks for them. */
export function addDialogs(ctx: EditorContext, ui: Ui, state: EditorState, files: MapFiles): void {
  const keyList = signal<typeof import('./key-list.tsx') | undefined>(undefined);

  function closeKeyList(): void {
    state.helping.value = false;
  }

  async function loadKeyList(): Promise<void> {
    try {
      keyList.value = await import('./key-list.tsx');
    } catch (error) {
      closeKeyList();
      ctx.notify({ level: 'warning', text: `The list of keys could not be loaded. ${messageOf(error)}` });
    }
  }

  function followImport() {
    const file = files.importing.value;
    return file ? untracked(() => askAboutImport(ui, files, file)) : undefined;
  }

  function followHelp() {
    if (!state.helping.value) return undefined;
    const loaded = keyList.value;
    if (loaded) return untracked(() => loaded.showKeyList(ctx, ui, state.editing.value, closeKeyList));
    void loadKeyList();
    return undefined;
  }

  ctx.onDispose(effect(followImport));
  ctx.onDispose(effect(followHelp));
}
