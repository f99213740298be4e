import { component } from '@gable/core';

/**
 * Gives one character a look of its own, in place of the plugin's options. Add it in the worker.
 *
 * @example
 * ```ts
 * // In a worker half:
 * ctx.store(Outfit).add(entity, { colour: rgb('#7a3fa0'), model: 'models/witch.glb' });
 * ```
 */
export const Outfit = component(
  'character.Outfit',
  {
    /** The colour of its figure's tunic, from `rgb`. */
    colour: 0x4c9f70,
    /** With the `models` plugin: its model, which is drawn as the option `model` is. With none, it is a figure. */
    model: '',
  },
  { replicated: true, saved: true },
);
