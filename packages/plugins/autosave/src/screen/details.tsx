import type { SavedWorld } from '../contract.ts';
import { Picture, dateOf, factsOf } from './facts.tsx';
import { showRenaming } from './renaming.tsx';
import type { Screen } from './screen.tsx';

function askToDelete(screen: Screen, { id, name }: SavedWorld): void {
  async function remove(): Promise<void> {
    await screen.saves.delete(id);
    await screen.refresh();
    screen.backToList();
  }
  screen.push('Delete this world?', () => (
    <>
      <h1 class="world-name">Delete "{name}"?</h1>
      <p class="dim">It goes for good, with its earlier states. To keep a file of it, download it first.</p>
      <screen.Problem />
      <button onClick={screen.back}>Keep it</button>
      <button class="world-danger" onClick={() => screen.act(remove)}>
        Delete
      </button>
    </>
  ));
}

function showEarlier(screen: Screen, { id, name, earlier }: SavedWorld): void {
  const { saves } = screen;
  async function goBackTo(serial: number): Promise<void> {
    const copy = await saves.duplicate(id, serial);
    await saves.open(copy.id);
  }
  screen.push('Earlier states', () => (
    <>
      <h1 class="world-name">Earlier states</h1>
      <p class="dim">The one that you choose opens as a new world, and "{name}" stays as it is.</p>
      <screen.Problem />
      <button onClick={screen.back}>Back</button>
      {earlier.map(({ serial, savedAt }) => (
        <button key={serial} onClick={() => screen.play(() => goBackTo(serial))}>
          {dateOf(savedAt, 'medium')}
        </button>
      ))}
    </>
  ));
}

/** All that can be done with one world. */
export function showDetails(screen: Screen, chosen: SavedWorld): void {
  const { saves, ctx } = screen;
  const { id } = chosen;

  async function duplicate(): Promise<void> {
    await saves.duplicate(id);
    await screen.refresh();
    screen.backToList();
  }

  function Details() {
    const world = screen.worlds.value?.find((one) => one.id === id) ?? chosen;
    const download = async () => ctx.files.write(`${world.name}.gable`, await saves.export(id));
    return (
      <>
        <Picture world={world} wide />
        <h1 class="world-name">{world.name}</h1>
        <p class="dim">{factsOf(world)}</p>
        {world.problem && <p class="world-problem">{world.problem}</p>}
        <screen.Problem />
        <button class="main" onClick={() => screen.play(() => saves.open(id))}>
          Continue
        </button>
        <div class="world-actions">
          <button onClick={() => showRenaming(screen, world)}>Rename</button>
          <button onClick={() => screen.act(duplicate)}>Duplicate</button>
          <button onClick={() => screen.act(download)}>Download</button>
          <button disabled={world.earlier.length === 0} onClick={() => showEarlier(screen, world)}>
            Earlier states
          </button>
          <button onClick={() => askToDelete(screen, world)}>Delete</button>
          <button onClick={screen.back}>Back</button>
        </div>
      </>
    );
  }
  screen.push(chosen.name, Details);
}
