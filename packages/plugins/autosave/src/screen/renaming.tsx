import { type Signal, signal } from '@gable/ui';
import type { SavedWorld } from '../contract.ts';
import type { Screen } from './screen.tsx';

const LETTERS = "1234567890abcdefghijklmnopqrstuvwxyz'";

/** A gamepad cannot type, so it gets keys to press. */
function Letters({ name, capitals }: { name: Signal<string>; capitals: Signal<boolean> }) {
  const letters = Array.from(capitals.value ? LETTERS.toUpperCase() : LETTERS);
  function type(letter: string): void {
    name.value += letter;
    capitals.value = false;
  }
  function erase(): void {
    name.value = Array.from(name.value).slice(0, -1).join('');
  }
  function shift(): void {
    capitals.value = !capitals.value;
  }
  return (
    <div class="world-letters">
      {letters.map((letter) => (
        <button type="button" key={letter.toLowerCase()} onClick={() => type(letter)}>
          {letter}
        </button>
      ))}
      <button type="button" aria-label="Capital" aria-pressed={capitals.value} onClick={shift}>
        ⇧
      </button>
      <button type="button" aria-label="Space" onClick={() => type(' ')}>
        ␣
      </button>
      <button type="button" aria-label="Erase" onClick={erase}>
        ⌫
      </button>
    </div>
  );
}

export function showRenaming(screen: Screen, world: SavedWorld): void {
  const name = signal(world.name);
  const capitals = signal(false);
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
      {hasPad && <Letters name={name} capitals={capitals} />}
      <screen.Problem />
      <button class="main">Rename</button>
      <button type="button" onClick={screen.back}>
        Cancel
      </button>
    </form>
  ));
}
