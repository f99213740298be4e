import { type MainContext, arg, defineMain, messageOf } from '@gable/core';
import { useUi } from '@gable/ui';
import { Choices } from './choices.ts';
import contract, { type Settings } from './contract.ts';

/** Keeps an option that has a row on the screen when the player changes it with a key or a button instead. */
function keepChoicesByKey(ctx: MainContext<typeof contract>, choices: Choices): void {
  const keepChanges = ctx.guard('keep', (before: Map<string, unknown>) => {
    for (const [path, was] of before) {
      const [plugin, name] = path.split('.') as [string, string];
      const value = choices.valueAt(path);
      if (JSON.stringify(value) !== JSON.stringify(was)) choices.keep(plugin, { [name]: value }, { [name]: was });
    }
  });
  ctx.input.onControl((_, down) => {
    // In a menu the screen keeps its own changes, and a reset must not be taken for a choice.
    if (!down || ctx.input.context === 'menu') return;
    const before = new Map(ctx.options.rows.map(({ option }) => [option, choices.valueAt(option)]));
    // By then the actions have heard of the press.
    queueMicrotask(() => keepChanges(before));
  });
}

export default defineMain(contract, (ctx) => {
  const choices = new Choices(ctx);
  const ui = useUi(ctx);
  keepChoicesByKey(ctx, choices);

  /** The screen's code is fetched when it is first opened. A second press meanwhile opens no second screen. */
  let loading = false;
  async function open(): Promise<void> {
    if (!ui || loading) return;
    loading = true;
    try {
      const { showSettings } = await import('./screen.tsx');
      showSettings(ctx, ui, choices);
    } catch (error) {
      choices.warn(`The settings screen could not be loaded. ${messageOf(error)}`);
    }
    loading = false;
  }

  ctx.provide((): Settings => ({
    keep: (plugin, values) => choices.keep(plugin, values),
    bind: (action, bindings) => choices.bind(action, bindings),
    reset() {
      choices.reset();
    },
    open() {
      void open();
    },
  }));

  ctx.command('settings', {
    help: 'Shows the settings screen, or forgets all settings.',
    args: [arg.optional(arg.choice('The argument', ['reset']))],
    async run(reset) {
      if (reset) choices.reset();
      else await open();
    },
  });
  ctx.command('bind', {
    help: 'Gives an action these controls, and keeps them. With none, it gets its own back.',
    args: [arg.text('ACTION'), arg.optional(arg.rest('CONTROLS'))],
    run(action, controls) {
      choices.bind(action, controls ?? null);
      return ctx.input.actions.find(({ name }) => name === action)!.bindings;
    },
  });
});
