import { type Owner, WORLD_LIMIT, add, arg, check, clamp, viewAxes } from '@gable/core';
import { signal } from '@gable/ui';
import type { Cutaway } from './marker-kind.ts';
import type { EditorContext, EditorState } from './state.ts';

const CHOICES = ['none', 'play', 'slice'] as const;

/** The designer's choice of what is cut away. The editor only keeps it, and a plugin that can cut follows it. */
export class EditorCutaway {
  readonly choice = signal<Cutaway['choice']>('none');
  /** The plugins that follow it. With none, it is not offered. */
  readonly users = signal(0);
  /** There is none until a slice has been made in this map. */
  readonly #level = signal<number | undefined>(undefined);
  readonly #ctx: EditorContext;
  readonly #state: EditorState;

  constructor(ctx: EditorContext, state: EditorState) {
    this.#ctx = ctx;
    this.#state = state;
    ctx.map.onOpen(({ world }) => {
      const open = ctx.map.world;
      const isSameLevel = (world.trialOf ?? world) === (open.trialOf ?? open);
      if (isSameLevel) return;
      this.#level.value = undefined;
      if (this.choice.value === 'slice') this.choice.value = 'none';
    });
    ctx.command('cutaway', {
      help: 'Chooses what is cut away while editing. A slice shows the cells up to a level.',
      yields: true,
      args: [arg.choice('The cutaway', CHOICES), arg.optional(arg.integer('LEVEL'))],
      run: (choice, level) => {
        if (level !== undefined) this.level = level;
        this.choose(choice);
      },
    });
  }

  /** A first slice is a little above what the camera looks at. */
  get level(): number {
    const { view } = this.#ctx;
    const focus = add(view.position, viewAxes(view).forward, view.focusDistance);
    return this.#level.value ?? Math.floor(focus[1]) + 1;
  }

  set level(level: number) {
    this.#level.value = clamp(Math.round(level), -WORLD_LIMIT, WORLD_LIMIT);
  }

  /** The height above which nothing shows. */
  get top(): number {
    return this.choice.value === 'slice' && this.users.value > 0 ? this.level + 1 : Infinity;
  }

  choose(choice: Cutaway['choice']): void {
    if (choice === 'slice') this.#level.value = this.level;
    this.choice.value = choice;
  }

  /** Gives it to a plugin that follows it. */
  offer(user: Owner): Cutaway {
    this.users.value++;
    user.onDispose(() => {
      this.users.value--;
    });
    return viewOf(this, this.#state);
  }
}

function viewOf(cutaway: EditorCutaway, state: EditorState): Cutaway {
  return {
    get choice() {
      return state.editing.value ? cutaway.choice.value : 'play';
    },
    set choice(choice) {
      cutaway.choose(check.choice('choice', choice, CHOICES));
    },
    get level() {
      return cutaway.level;
    },
    set level(level) {
      cutaway.level = check.integer('level', level);
    },
  };
}
