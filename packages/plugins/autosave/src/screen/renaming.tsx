import { LetterKeys, signal } from '@gable/ui';
import type { SavedWorld } from '../contract.ts';
import type { Screen } from './screen.tsx';

export function showRenaming(screen: Screen, world: SavedWorld): void {
  const name = signal(world.name);
  const hasPad = screen.ctx.input.device === 'pad';

  async function rename(): Promise<void> {
    await screen.saves.rename(world.id, name.value);
    await screen.refresh();
    screen.backToList();
  }
  function submit(event: Event): void {
    event.preventDefault();
    void screen.act(rename);
  }
  function typed({ currentTarget }: { currentTarget: HTMLInputElement }): void {
    name.value = currentTarget.value;
  }

  screen.push('Rename', () => (
    <form onSubmit={submit} style="display: grid; gap: 8px">
      <h1 class="world-name">Rename</h1>
      <input
        class="world-field"
        aria-label="Name"
        value={name.value}
        onInput={typed}
        onFocus={({ currentTarget }) => currentTarget.select()}
      />
      {hasPad && <LetterKeys text={name} />}
      <screen.Problem />
      <button class="main">Rename</button>
      <button type="button" onClick={screen.back}>
        Cancel
      </button>
    </form>
  ));
}
