/** What the tests of routes share. */
import builder from '@gable/plugin-builder';
import character from '@gable/plugin-character';
import navigation from '@gable/plugin-navigation';
import worldgen from '@gable/plugin-worldgen';
import script from '../fixtures/plugins/script/contract.js';

export const WITH_NAVIGATION = { plugins: [character, builder, navigation, worldgen, script] };

/** Calls on the worker services of `navigation` and `character`, for a game from `play`. */
export function navigating(game) {
  const call = (plugin, name, args) =>
    game.inWorker((ctx, given) => ctx.find(given.plugin).service[given.name](...given.args), { plugin, name, args });
  const nav = (name, ...args) => call('navigation', name, args);
  const body = (name, ...args) => call('character', name, args);
  const feetOf = async (entity) => (await body('stateOf', entity)).feet;

  async function add(feet, tuning) {
    const entity = await game.inWorker((ctx) => ctx.entities.create());
    await body('attach', entity, feet, tuning);
    return entity;
  }

  /** Plays until the character's status is an outcome, and returns that. */
  async function outcomeOf(entity, seconds = 20) {
    let status;
    for (let ticks = 0; ticks < seconds * 60; ticks += 30) {
      await game.run('tick 30');
      status = await nav('statusOf', entity);
      if (status !== 'searching' && status !== 'moving') break;
    }
    return status;
  }

  /** Sends a new character on a trip, and removes it again. */
  async function trip(from, to, tuning, options) {
    const entity = await add(from, tuning);
    await nav('goTo', entity, to, options);
    const outcome = await outcomeOf(entity);
    const feet = await feetOf(entity);
    await game.inWorker((ctx, given) => ctx.entities.destroy(given), entity);
    return { outcome, feet };
  }

  const fixed = (size, position, more) =>
    game.inWorker((ctx, given) => ctx.physics.spawn(given), {
      kind: 'fixed',
      shape: { type: 'box', size },
      position,
      ...more,
    });

  return { nav, body, feetOf, add, outcomeOf, trip, fixed };
}

export const gap = (a, b) => Math.hypot(...a.map((part, axis) => part - b[axis]));
