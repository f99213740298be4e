import { GableError, type MainContext, type Values, messageOf, suggest } from '@gable/core';
import type { net } from '@gable/net';
import type contract from './contract.ts';
import { type Kept, NOTHING, Stored } from './stored.ts';

/** The player's options and bindings: those in force, and those in storage. */
export class Choices {
  readonly #ctx: MainContext<typeof contract>;
  readonly #stored: Stored | undefined;
  /** What each option was before the player first changed it. */
  readonly #usual = new Map<string, Values>();
  readonly #rebound = new Set<string>();

  /** Puts what is in storage into force. */
  constructor(ctx: MainContext<typeof contract>) {
    this.#ctx = ctx;
    this.#stored =
      ctx.canvas && new Stored(ctx.options.slot || location.pathname.replace(/index\.html$/, ''), this.warn);
    this.#applyAll(this.#stored?.read() ?? NOTHING);
    ctx.onDispose(() => this.#unbindAll());
  }

  warn = (text: string): void => {
    this.#ctx.notify({ level: 'warning', text });
  };

  /** Returns nothing for a plugin that this build lacks. */
  optionsOf(plugin: string): Values | undefined {
    try {
      return this.#ctx.plugins.options(plugin);
    } catch {
      return undefined;
    }
  }

  /** The value of an option that is written as `plugin.name`, unless it is not this player's to choose. */
  valueAt(path: string): unknown {
    const [plugin, name] = path.split('.') as [string, string];
    const value = this.optionsOf(plugin)?.[name];
    return value !== undefined && this.#isOwn(plugin, name) ? value : undefined;
  }

  /** `before` is what a reset goes back to, for values that are in force already. */
  keep(plugin: string, values: Values, before?: Values): void {
    this.#apply(plugin, values, before);
    this.#stored?.update((kept) => ({
      ...kept,
      options: { ...kept.options, [plugin]: { ...kept.options[plugin], ...values } },
    }));
  }

  bind(action: string, bindings: readonly string[] | null): void {
    const names = this.#ctx.input.actions.map(({ name }) => name);
    if (!names.includes(action)) throw new GableError(`There is no action "${action}". ${suggest(action, names)}`);
    this.#rebind(action, bindings);
    this.#stored?.update((kept) => {
      const { [action]: _, ...others } = kept.bindings;
      return { ...kept, bindings: bindings ? { ...others, [action]: bindings } : others };
    });
  }

  /** Forgets every choice. Returns what brings them back. */
  reset(): () => void {
    let forgotten = NOTHING;
    for (const [plugin, values] of this.#usual) this.#set(plugin, values);
    this.#unbindAll();
    this.#stored?.update((kept) => {
      forgotten = kept;
      return NOTHING;
    });
    return () => {
      this.#applyAll(forgotten);
      this.#stored?.update(() => forgotten);
    };
  }

  #isOwn(plugin: string, name: string): boolean {
    const ctx = this.#ctx;
    return !ctx.map.world.online || ctx.find<typeof net>('net')!.service.isPersonal(plugin, name);
  }

  /** A host's settings must not change the rules for everyone. */
  #set(plugin: string, values: Values): void {
    const own = Object.entries(values).filter(([name]) => this.#isOwn(plugin, name));
    this.#ctx.plugins.setOptions(plugin, Object.fromEntries(own));
  }

  #apply(plugin: string, values: Values, before: Values = { ...this.#ctx.plugins.options(plugin) }): void {
    this.#set(plugin, values);
    const replaced = Object.fromEntries(Object.keys(values).map((name) => [name, before[name]]));
    this.#usual.set(plugin, { ...replaced, ...this.#usual.get(plugin) });
  }

  #applyAll({ options, bindings }: Kept): void {
    for (const [action, controls] of Object.entries(bindings)) this.#rebind(action, controls);
    for (const [plugin, values] of Object.entries(options)) {
      if (!this.optionsOf(plugin)) continue;
      for (const [name, value] of Object.entries(values)) {
        try {
          this.#apply(plugin, { [name]: value });
        } catch (error) {
          this.warn(`One of your settings is left out. ${messageOf(error)}`);
        }
      }
    }
  }

  #rebind(action: string, bindings: readonly string[] | null): void {
    this.#ctx.input.rebind(action, bindings);
    this.#rebound.add(action);
  }

  #unbindAll(): void {
    for (const action of this.#rebound) this.#ctx.input.rebind(action, null);
  }
}
