import { Cancelled, messageOf } from '@gable/core';
import type { Ending } from '@gable/net';
import { endingOf } from '../visits.ts';
import { HostKeyButton, askName } from './ask.tsx';
import type { Parts } from './parts.ts';

interface Words {
  readonly title: string;
  readonly help: string;
  /** The text of the button that joins again, if that can help. */
  readonly again?: string;
}

const WORDS: Readonly<Record<Ending['code'], Words>> = {
  outdated: { title: 'The game has been updated', help: 'Reload the page to get the version that the server has.' },
  denied: { title: 'You were not let in', help: 'The server did not accept who you are.', again: 'Try again' },
  unknown: { title: 'There is no such world', help: 'Ask for the link again, and see that all of it is copied.' },
  full: { title: 'There is no room', help: 'There may be some in a little while.', again: 'Try again' },
  removed: { title: 'You were removed', help: 'A host has put you out of this world.', again: 'Join again' },
  banned: {
    title: 'You are banned',
    help: 'You can come back to this world only if a host allows it.',
    again: 'Try again',
  },
  replaced: {
    title: 'You are playing elsewhere',
    help: 'You have joined this world in another tab or window.',
    again: 'Play here instead',
  },
  failed: { title: 'Something went wrong', help: 'The world cannot be played just now.', again: 'Try again' },
  dropped: {
    title: 'The server does not answer',
    help: 'It may be down, or this device may be offline.',
    again: 'Try again',
  },
};

/** For these, the server's own words say what ours cannot. */
const EXPLAINED: readonly Ending['code'][] = ['denied', 'full', 'removed', 'failed'];
/** These are about one world, so another on the same server may do. */
const OF_ONE_WORLD: readonly Ending['code'][] = ['unknown', 'full', 'removed', 'banned'];

/** The way into a world and out of it: the invitation, the wait, and the reason for being turned away. */
export class Entrance {
  readonly #parts: Parts;
  readonly #showWorlds: () => void;
  /** The attempt whose outcome the player is waiting for. */
  #attempt: object | undefined;

  constructor(parts: Parts, showWorlds: () => void) {
    const { network } = parts;
    this.#parts = parts;
    this.#showWorlds = showWorlds;
    let before = network.state;
    let world = network.world?.id;
    network.onChange(() => {
      const { state, ending } = network;
      const wasIn = before === 'online' || before === 'reconnecting';
      before = state;
      world = network.world?.id ?? world;
      if (state === 'ended' && wasIn && ending && !this.#attempt) this.explain(ending, world);
    });
  }

  /** Someone who has been in the world goes straight in. A newcomer is asked their name first. */
  invite(world: string): void {
    const { memory } = this.#parts;
    const isKnown = memory.name !== '' && memory.worlds.some(({ id }) => id === world);
    if (isKnown) void this.join(world);
    else this.#welcome(world);
  }

  /** `arrived` is called once the player is in. */
  async join(world: string, arrived?: () => void): Promise<void> {
    const { dialogs, visits, memory } = this.#parts;
    const attempt = {};
    const name = memory.worlds.find(({ id }) => id === world)?.name;
    const Waiting = () => (
      <div class="online">
        <h1>Joining {name ? <bdi>{name}</bdi> : 'the world'}…</h1>
        <button onClick={this.leave}>Cancel</button>
      </div>
    );
    this.#attempt = attempt;
    dialogs.replace('Joining', Waiting, { cancel: this.leave });

    try {
      await visits.join(world);
      if (this.#attempt !== attempt) return;
      dialogs.close();
      arrived?.();
    } catch (error) {
      if (this.#attempt !== attempt) return;
      if (error instanceof Cancelled) dialogs.close();
      else this.explain(endingOf(error), world);
    }
    this.#attempt = undefined;
  }

  readonly leave = async (): Promise<void> => {
    const { ctx, dialogs, visits } = this.#parts;
    this.#attempt = undefined;
    dialogs.close();
    try {
      await visits.leave();
    } catch (error) {
      ctx.notify({ level: 'warning', text: messageOf(error) });
    }
  };

  explain({ code, text }: Ending, world: string | undefined): void {
    const parts = this.#parts;
    const { title, help, again } = WORDS[code];
    const canRetry = again !== undefined && world !== undefined;
    if (code === 'unknown' && world !== undefined) parts.memory.forget(world);

    const beAnother = () => {
      parts.memory.becomeAnother();
      this.#welcome(world!);
    };
    const joinWithoutKey = () => {
      parts.memory.hostKey = '';
      void this.join(world!);
    };
    const hasKey = code === 'denied' && canRetry && parts.memory.hostKey !== undefined;
    const chooseAnother = async () => {
      await this.leave();
      this.#showWorlds();
    };
    const Reason = () => (
      <div class="online">
        <h1>{title}</h1>
        <p class="dim" role="alert">
          {EXPLAINED.includes(code) && text !== '' ? text : help}
        </p>
        {code === 'outdated' && (
          <button class="main" onClick={() => location.reload()}>
            Reload
          </button>
        )}
        {canRetry && (
          <button class="main" onClick={() => this.join(world)}>
            {again}
          </button>
        )}
        {code === 'replaced' && <button onClick={beAnother}>Play as another player</button>}
        {code === 'denied' && <HostKeyButton parts={parts} />}
        {hasKey && <button onClick={joinWithoutKey}>Join without the key</button>}
        {OF_ONE_WORLD.includes(code) && <button onClick={chooseAnother}>Choose another world</button>}
        <button onClick={this.leave}>Play alone</button>
      </div>
    );
    // Escape is also the key that a player was perhaps just pressing, so it does not dismiss the reason.
    parts.dialogs.replace(title, Reason, { cancel: null, interrupts: true });
  }

  #welcome(world: string): void {
    const parts = this.#parts;
    parts.dialogs.close();
    askName(parts, () => this.join(world), {
      title: 'You are invited',
      help: 'What is your name? The other players see it over your head.',
      verb: 'Join',
      more: () => <HostKeyButton parts={parts} />,
      cancel: { verb: 'Play alone', run: this.leave },
    });
  }
}
