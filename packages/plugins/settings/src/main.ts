import { GableError, type Values, arg, defineMain, messageOf, suggest } from '@gable/core';
import { useUi } from '@gable/ui';
import contract, { type Settings } from './contract.ts';
import { addScreen } from './screen.tsx';
import { NOTHING, Stored } from './stored.ts';

export default defineMain(contract, (ctx) => {
  const warn = (text: string) => {
    ctx.notify({ level: 'warning', text });
  };
  const stored = ctx.canvas && new Stored(ctx.options.slot || location.pathname.replace(/index\.html$/, ''), warn);
  /** What each option was before it was first changed from here. */
  const usual = new Map<string, Values>();
  const rebound = new Set<string>();

  function apply(plugin: string, values: Values): void {
    const before = { ...ctx.plugins.options(plugin) };
    ctx.plugins.setOptions(plugin, values);
    const replaced = Object.fromEntries(Object.keys(values).map((name) => [name, before[name]]));
    usual.set(plugin, { ...replaced, ...usual.get(plugin) });
  }

  function rebind(action: string, bindings: readonly string[] | null): void {
    ctx.input.rebind(action, bindings);
    rebound.add(action);
  }

  /** Returns nothing for a plugin that this build lacks. */
  function optionsOf(plugin: string): Values | undefined {
    try {
      return ctx.plugins.options(plugin);
    } catch {
      return undefined;
    }
  }

  const settings: Settings = {
    keep(plugin, values) {
      apply(plugin, values);
      stored?.update((kept) => ({
        ...kept,
        options: { ...kept.options, [plugin]: { ...kept.options[plugin], ...values } },
      }));
    },
    bind(action, bindings) {
      const names = ctx.input.actions.map(({ name }) => name);
      if (!names.includes(action)) throw new GableError(`There is no action "${action}". ${suggest(action, names)}`);
      rebind(action, bindings);
      stored?.update((kept) => {
        const { [action]: _, ...others } = kept.bindings;
        return { ...kept, bindings: bindings ? { ...others, [action]: bindings } : others };
      });
    },
    reset() {
      for (const [plugin, values] of usual) ctx.plugins.setOptions(plugin, values);
      for (const action of rebound) ctx.input.rebind(action, null);
      stored?.update(() => NOTHING);
    },
    open: () => open?.(),
  };
  const ui = useUi(ctx);
  const open = ui && addScreen(ctx, ui, settings, optionsOf);
  ctx.provide(() => settings);

  const { options, bindings } = stored?.read() ?? NOTHING;
  for (const [action, controls] of Object.entries(bindings)) rebind(action, controls);
  for (const [plugin, values] of Object.entries(options)) {
    if (!optionsOf(plugin)) continue;
    for (const [name, value] of Object.entries(values)) {
      try {
        apply(plugin, { [name]: value });
      } catch (error) {
        warn(`One of your settings is left out. ${messageOf(error)}`);
      }
    }
  }
  ctx.onDispose(() => {
    for (const action of rebound) ctx.input.rebind(action, null);
  });

  ctx.command('settings', {
    help: 'Shows the settings screen, or forgets all settings.',
    args: [arg.optional(arg.choice('The argument', ['reset']))],
    run(reset) {
      if (reset) settings.reset();
      else settings.open();
    },
  });
  ctx.command('bind', {
    help: 'Gives an action these controls, and keeps them. With none, it gets its own back.',
    args: [arg.text('ACTION'), arg.optional(arg.rest('CONTROLS'))],
    run(action, controls) {
      settings.bind(action, controls ?? null);
      return ctx.input.actions.find(({ name }) => name === action)!.bindings;
    },
  });
});
