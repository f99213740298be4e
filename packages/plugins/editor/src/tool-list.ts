import { type Dispose, GableError, type Owner, Registry } from '@gable/core';
import type { Tool } from './contract.ts';
import type { EditorContext, EditorState } from './state.ts';

/** Keeps `state.tools`, which the toolbar shows, and gives each tool's key an action. */
export class ToolList {
  readonly #ctx: EditorContext;
  readonly #state: EditorState;
  readonly #added = new Registry<Tool>(() => this.#publish());
  readonly #standIns = new Registry<Tool>(() => this.#publish());
  /** The tools that have an action. It stays when its tool leaves, and works again if the tool comes back. */
  readonly #keyed = new Set<string>();
  readonly #offered = new Set<string>();

  constructor(ctx: EditorContext, state: EditorState) {
    this.#ctx = ctx;
    this.#state = state;
  }

  /** Adds a tool that gives way to a plugin's own of the same name, which may be older than it. */
  offer(owner: Owner, tool: Tool): void {
    this.add(owner, tool);
    this.#offered.add(tool.name);
  }

  add(owner: Owner, tool: Tool): Dispose {
    if (this.#offered.has(tool.name)) return this.replace(owner, tool);
    if (this.#added.items.some(({ name }) => name === tool.name))
      throw new GableError(`There is a tool "${tool.name}" already. Rename one.`);
    this.#bind(tool);
    return this.#added.add(owner, owned(owner, tool));
  }

  /** Stands in for the tool of the same name, whenever there is one, until the result is called. */
  replace(owner: Owner, tool: Tool): Dispose {
    this.#bind(tool);
    return this.#standIns.add(owner, owned(owner, tool));
  }

  #publish(): void {
    const standIns = this.#standIns.items;
    this.#state.tools.value = this.#added.items.map(
      (tool) => standIns.findLast(({ name }) => name === tool.name) ?? tool,
    );
  }

  #bind({ name, label, key, inPlay }: Tool): void {
    if (this.#keyed.has(name)) return;
    this.#keyed.add(name);
    const state = this.#state;
    const button = this.#ctx.input.button(`tool.${name}`, { label, bindings: key ? [key] : [], contexts: ['edit'] });
    if (inPlay) state.alsoInPlay(button);
    button.onPress(() => {
      if (state.tools.value.some((tool) => tool.name === name)) state.choose(name);
    });
  }
}

/** A tool's callbacks are timed under its plugin. A `GableError` is a refusal; any other error stops that plugin alone. */
function owned(owner: Owner, tool: Tool): Tool {
  const guarded = <Args extends unknown[]>(name: string, callback: ((...args: Args) => unknown) | undefined) => {
    if (!callback) return undefined;
    const run = owner.guard(`tool ${tool.name} ${name}`, async (...args: Args) => {
      try {
        await callback.apply(tool, args);
        return undefined;
      } catch (error) {
        if (error instanceof GableError) return error;
        throw error;
      }
    });
    return async (...args: Args) => {
      const refusal = await run(...args)?.catch(() => undefined);
      if (refusal) throw refusal;
    };
  };
  const draw = tool.draw && owner.guard(`tool ${tool.name} draw`, tool.draw);
  return {
    ...tool,
    press: guarded('press', tool.press),
    pressSky: guarded('press', tool.pressSky),
    drag: guarded('drag', tool.drag),
    release: guarded('release', tool.release),
    cancel: guarded('cancel', tool.cancel),
    draw,
  };
}
