import { GableError, type MainContext } from '@gable/core';
import type { Role, net } from '@gable/net';
import { signal } from '@gable/ui';

export const NO_EDITOR = 'Only hosts and editors can edit this world. A host can make you an editor.';
const CUT_OFF = 'There is no connection to the server, so nothing can be changed until it is back.';
export const MAYBE_LOST = 'The connection to the server has dropped, so your last change may not have been made.';
export const FOR_EVERYONE =
  'This replaces the world for everyone, and only whoever runs the server can get the old one back.';

/** What this player may do to the open world. Someone who plays alone may do everything. */
export class Access {
  /** Whether the world is on a server that cannot be reached just now. */
  isCutOff = false;
  readonly #role = signal<Role>('host');
  readonly #online = signal(false);

  constructor(ctx: MainContext) {
    ctx.when<typeof net>('net', ({ service }) => {
      // A game may have a plugin of its own by that name.
      if (!service?.isPersonal) return;
      const follow = () => {
        this.#role.value = service.role;
        this.#online.value = service.world !== undefined;
        this.isCutOff = service.state === 'reconnecting';
      };
      follow();
      service.onChange(follow);
    });
  }

  get online(): boolean {
    return this.#online.value;
  }

  get mayEdit(): boolean {
    return this.#role.value !== 'guest';
  }

  /** Whether they may replace the world, and change its settings. */
  get isHost(): boolean {
    return this.#role.value === 'host';
  }

  requireEditor(): void {
    if (!this.mayEdit) throw new GableError(NO_EDITOR);
  }

  requireConnection(): void {
    if (this.isCutOff) throw new GableError(CUT_OFF);
  }
}
