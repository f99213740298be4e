import { GableError, type MainContext } from '@gable/core';
import type { Role, net } from '@gable/net';
import { signal } from '@gable/ui';

export const NO_EDITOR = 'Only hosts and editors can edit this world. A host can make you an editor.';
export const FOR_EVERYONE =
  'This replaces the world for everyone, and only whoever runs the server can get the old one back.';

/** What this player may do to the open world. Someone who plays alone may do everything. */
export class Access {
  readonly #role = signal<Role>('host');
  readonly #online = signal(false);

  constructor(ctx: MainContext) {
    ctx.when<typeof net>('net', ({ service }) => {
      const follow = () => {
        this.#role.value = service.role;
        this.#online.value = service.world !== undefined;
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
}
