import { messageOf } from '@gable/core';
import type autosave from '@gable/plugin-autosave';
import { effect, signal, untracked } from '@gable/ui';
import { setterOf } from './fields.ts';
import type { Parts } from './parts.ts';
import { TextField } from './widgets.tsx';
import type { Workspace } from './workspace.tsx';

const withEnding = (name: string) => (name.endsWith('.gable') ? name : `${name}.gable`);

/** Open, Save, Export and Worlds, with their dialogs. */
export function addFileMenu({ ctx, state, files, level, selection }: Parts, workspace: Workspace): void {
  const { saving } = files;

  /** A host may lack the list, which leaves only the user's own files to choose from. */
  async function levelsInProject(): Promise<string[]> {
    const paths = await ctx.files.list?.().catch(() => []);
    return paths?.filter((path) => path.endsWith('.gable')) ?? [];
  }

  async function openLevel(path: string): Promise<void> {
    const map = await ctx.map.decode(path, await ctx.files.read(path));
    await level.settle();
    await files.replaceWorld(() => ctx.map.open(map, { play: true }));
  }

  /** A dialog of buttons, each of which closes it and does one thing. */
  function offer(title: string, choices: readonly (readonly [label: string, run: () => unknown])[]): void {
    function choose(run: () => unknown): void {
      close();
      state.attempt(run);
    }
    const close = workspace.openDialog(title, () =>
      choices.map(([label, run]) => (
        <button key={label} onClick={() => choose(run)}>
          {label}
        </button>
      )),
    );
  }

  async function open(): Promise<void> {
    const paths = saving.hasProject ? await levelsInProject() : [];
    if (paths.length === 0) return files.choose();
    const levels = paths.map((path) => [`public/${path}`, () => openLevel(path)] as const);
    offer('Open', [...levels, ['Another file…', files.choose]]);
  }

  async function exportSelection(ending: string): Promise<void> {
    const lost = await selection.export(`selection${ending}`);
    if (lost.length > 0) ctx.notify({ level: 'warning', text: lost.join(' ') });
  }

  function exportMap(): void {
    const downloads = ctx.map.endings.map(
      (ending) => [`Download as ${ending}`, () => saving.download(ending)] as const,
    );
    const saveAs = ['Save in the project as…', () => setterOf(saving.asking)(true)] as const;
    const ofSelection = ctx.map.endings.map(
      (ending) => [`Download the selection as ${ending}`, () => exportSelection(ending)] as const,
    );
    offer('Export', [
      ...(state.selection.value ? ofSelection : []),
      ...(saving.hasProject ? [saveAs] : []),
      ...downloads,
    ]);
  }

  function askForName() {
    const name = signal(`${saving.stem}.gable`);
    const taken = signal<readonly string[] | undefined>(undefined);
    const problem = signal('');
    const file = () => withEnding(name.value.trim());
    const isTaken = () => taken.value?.some((path) => path.toLowerCase() === file().toLowerCase());
    const cancel = () => setterOf(saving.asking)(false);
    void levelsInProject().then(setterOf(taken));

    function submit(event: Event): void {
      event.preventDefault();
      problem.value = '';
      saving.saveAs(file()).then(cancel, (error: unknown) => {
        problem.value = messageOf(error);
      });
    }

    const Form = () => (
      <form onSubmit={submit}>
        <TextField label="File in public" live value={name.value} onChange={setterOf(name)} />
        {isTaken() && <p class="dim small">public/{file()} is there already, and will be replaced.</p>}
        {problem.value && (
          <p class="problem small" role="alert">
            {problem.value}
          </p>
        )}
        <button class="main" disabled={!taken.value || name.value.trim() === ''}>
          {isTaken() ? 'Replace' : 'Save'}
        </button>
      </form>
    );
    return workspace.openDialog('Save in the project', Form, { cancel });
  }

  ctx.onDispose(effect(() => (saving.asking.value ? untracked(askForName) : undefined)));

  const group = 'file';
  const where = saving.hasProject ? "Writes the level into the project's public folder." : 'Downloads the level.';
  workspace.addButton({
    group,
    label: 'Open',
    icon: 'open',
    hint: 'A file can also be dropped on the page.',
    keys: ['Ctrl+o'],
    run: open,
    shown: () => state.access.isHost,
  });
  workspace.addButton({ group, label: 'Save', icon: 'save', hint: where, keys: ['Ctrl+s'], run: () => saving.save() });
  workspace.addButton({
    group,
    label: 'Export',
    icon: 'export',
    hint: 'Saves a copy, or another format.',
    run: exportMap,
  });
  ctx.when<typeof autosave>('autosave', ({ service, options }, owner) => {
    // A library that announces itself has a button of its own.
    if (!service || options.announce) return;
    const hint = 'Every map that you have changed is kept here.';
    owner.onDispose(workspace.addButton({ group, label: 'Worlds', icon: 'worlds', hint, run: service.show }));
  });
}
