import { GableError } from '@gable/core';
import { signal } from '@gable/ui';
import { worldIn } from '../link.ts';
import { endingOf } from '../visits.ts';
import { HostKeyButton, ask, askName } from './ask.tsx';
import type { Entrance } from './entrance.tsx';
import type { Parts } from './parts.ts';
import { showPlayers } from './players.tsx';

/** The world that every server has. */
const MAIN_WORLD = 'main';
const LONGEST_WORLD_NAME = 64;

function askToCreate(parts: Parts, entrance: Entrance): void {
  const { dialogs, memory, visits } = parts;

  async function create(name: string): Promise<void> {
    if (name === '') throw new GableError('Write a name first.');
    try {
      const world = await visits.create(name);
      memory.remember(world);
      void entrance.join(world.id, () => showPlayers(parts, entrance));
    } catch (error) {
      const ending = endingOf(error);
      if (ending.code !== 'outdated') throw error;
      entrance.explain(ending, undefined);
    }
  }
  ask(dialogs, {
    title: 'Create a world',
    help: 'You will be its host, and get a link to send to your friends.',
    label: "The world's name",
    initial: `${memory.name}'s world`,
    longest: LONGEST_WORLD_NAME,
    verb: 'Create',
    answer: create,
  });
}

function askForLink({ dialogs }: Parts, entrance: Entrance): void {
  ask(dialogs, {
    title: 'Join by a link',
    help: 'Paste the link that a friend has sent you.',
    label: 'The link',
    verb: 'Join',
    answer(text) {
      const world = worldIn(text);
      if (world === undefined) throw new GableError('That is not the link to a world. One has "?world=" in it.');
      void entrance.join(world);
    },
  });
}

function listWorlds(parts: Parts, entrance: Entrance): void {
  const { dialogs, memory } = parts;
  const listed = () => memory.worlds.filter(({ id }) => id !== MAIN_WORLD);
  const worlds = signal(listed());
  function forget(id: string): void {
    memory.forget(id);
    worlds.value = listed();
    dialogs.back();
  }

  /** A server lists no worlds, so this list may be the only place that has the link. */
  function askToForget(id: string, name: string): void {
    const Question = () => (
      <div class="online">
        <h1>
          Take <bdi>{name}</bdi> off this list?
        </h1>
        <p class="dim">The world stays on the server, but you will need its link to get back in.</p>
        <button class="main" onClick={dialogs.back}>
          Keep it
        </button>
        <button onClick={() => forget(id)}>Take it off</button>
      </div>
    );
    dialogs.push('Take a world off the list', Question);
  }

  const Lobby = () => (
    <div class="online">
      <h1>Play together</h1>
      <button class="main" onClick={() => askToCreate(parts, entrance)}>
        Create a world
      </button>
      <button onClick={() => askForLink(parts, entrance)}>Join by a link</button>
      <h2>Worlds</h2>
      <ul class="online-list">
        {worlds.value.map(({ id, name }) => (
          <li key={id}>
            <button class="online-name" onClick={() => entrance.join(id)}>
              <bdi>{name}</bdi>
            </button>
            <button
              class="online-small"
              aria-label={`Take ${name} off this list`}
              onClick={() => askToForget(id, name)}
            >
              ×
            </button>
          </li>
        ))}
        <li>
          <button class="online-name" onClick={() => entrance.join(MAIN_WORLD)}>
            The server's own world
          </button>
        </li>
      </ul>
      <h2>
        You are <bdi class="online-plain">{memory.name}</bdi>
      </h2>
      <div class="online-pair">
        <button onClick={() => askName(parts, dialogs.back, { verb: 'Use it' })}>Change name</button>
        <HostKeyButton parts={parts} />
      </div>
      <button onClick={dialogs.back}>Back</button>
    </div>
  );
  dialogs.replace('Play together', Lobby);
}

/** Lets a player who is alone create a world or join one. */
export function showLobby(parts: Parts, entrance: Entrance): void {
  const next = () => listWorlds(parts, entrance);
  if (parts.memory.name === '') askName(parts, next);
  else next();
}
