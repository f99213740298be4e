import { GableError, LARGEST_FILE } from '@gable/core';
import type { Ui } from '@gable/ui';
import type { Context } from '../context.ts';
import type { SavedWorld, Saves } from '../contract.ts';
import { ON_A_SERVER } from '../operations.ts';
import { showDetails } from './details.tsx';
import { Picture, factsOf } from './facts.tsx';
import { Screen } from './screen.tsx';
import { STYLE } from './style.ts';

function Row({ screen, world }: { screen: Screen; world: SavedWorld }) {
  const { saves } = screen;
  return (
    <li>
      <button
        class="world"
        disabled={screen.ctx.map.world.online}
        onClick={() => screen.play(() => saves.open(world.id))}
      >
        <Picture world={world} />
        <span class="world-words">
          <b>{world.name}</b>
          <span class="dim">{factsOf(world)}</span>
          {world.id === saves.current?.id && <span class="world-open">Open now</span>}
          {world.problem && <span class="world-problem">Cannot be opened</span>}
        </span>
      </button>
      <button class="world-more" aria-label={`More for ${world.name}`} onClick={() => showDetails(screen, world)}>
        ⋯
      </button>
    </li>
  );
}

function chooseFile(screen: Screen): void {
  async function take(file: File): Promise<void> {
    if (file.size > LARGEST_FILE) {
      throw new GableError(`Cannot open "${file.name}". It is larger than the limit of ${LARGEST_FILE >> 20} MiB.`);
    }
    await screen.saves.import(file.name, new Uint8Array(await file.arrayBuffer()));
  }
  const input = document.createElement('input');
  input.type = 'file';
  const { endings, importEndings } = screen.ctx.map;
  input.accept = [...endings, ...importEndings].join();
  input.addEventListener('change', () => {
    const file = input.files?.[0];
    if (file) void screen.act(() => take(file));
  });
  input.click();
}

function List({ screen }: { screen: Screen }) {
  const worlds = screen.worlds.value;
  const { online } = screen.ctx.map.world;
  return (
    <>
      <div class="worlds-head">
        <h1>Worlds</h1>
        <button onClick={screen.back}>Close</button>
        <button disabled={online} onClick={() => screen.play(screen.saves.startAfresh)}>
          New
        </button>
        <button onClick={() => chooseFile(screen)}>Import</button>
      </div>
      {online && <p class="dim">{ON_A_SERVER}</p>}
      <screen.Problem />
      {worlds?.length === 0 && <p class="dim">There are none yet. A world is kept here as soon as you change it.</p>}
      <ul class="worlds">
        {worlds?.map((world) => (
          <Row key={world.id} screen={screen} world={world} />
        ))}
      </ul>
    </>
  );
}

/** Shows the library, with time standing still. It resolves when that closes, to whether a world was chosen. */
export function showWorlds(ctx: Context, ui: Ui, saves: Saves): Promise<boolean> {
  return new Promise((resolve) => {
    const screen = new Screen(ctx, ui, saves, closed);
    const endings = [ui.style(STYLE), ctx.clock.hold(), saves.onChange(() => screen.refresh())];
    // The plugin may be stopped while the screen shows.
    endings.push(ctx.onDispose(() => resolve(false)));
    function closed(hasChosen: boolean): void {
      resolve(hasChosen);
      for (const end of endings) end();
    }
    screen.push('Worlds', () => <List screen={screen} />);
    void screen.refresh();
  });
}
