import { check, definePlugin, option, service } from '@gable/core';
import type { Render } from './api.ts';

/** It is edited as a vector, and may be any but zero. */
const SUN = { ...option.vector([-0.34, 0.7, 0.63]), parse: check.direction };

/**
 * The contract of the renderer, which is always on. Set its options with `render: { ... }` in the config.
 * {@link useRender} gives its service.
 */
export default definePlugin({
  id: 'render',
  source: import.meta.url,
  builtin: true,
  mainService: service<Render | undefined>(),
  options: {
    /**
     * Sets the size and number of the shadow maps, and the highest pixel ratio. `auto` begins as `high`, and gives up
     * resolution, shadows and distance as far as the frame rate needs. New games are made with it.
     */
    quality: option.choice('high', ['low', 'medium', 'high', 'auto']),
    /** Whether the sun casts shadows. */
    shadows: option.boolean(true),
    /** Whether edges are smoothed. With `auto` quality and no GPU, they are not. */
    antialias: option.boolean(true),
    /** The distance in cells at which the fog is complete. */
    viewDistance: option.described(option.number(320, { min: 16, max: 4096 }), {
      help: 'Cells at which the fog is complete.',
    }),
    /** The direction towards the sun. It need not be of unit length. */
    sun: option.described(SUN, { help: 'The direction towards the sun.' }),
    /** The colour of sunlight. A dark one makes night. */
    sunColour: option.described(option.colour('#fff0d4'), { help: 'A dark one makes night.' }),
    /** The colour of the sky overhead. */
    skyColour: option.described(option.colour('#5b9be6'), { help: 'The sky overhead.' }),
    /** The colour of the sky at the horizon, and of the fog. */
    horizonColour: option.described(option.colour('#cfe4f4'), { help: 'The sky at the horizon, and the fog.' }),
    /** Multiplies the brightness of the picture. */
    exposure: option.number(1, { min: 0, max: 16 }),
    /** The share of the sky that is cloud. */
    clouds: option.described(option.number(0.5, { min: 0, max: 1 }), { help: 'How much of the sky is cloud.' }),
    /** Counts the GPU's time for each pass, where the browser tells it. */
    gpuTimers: option.boolean(false),
  },
});
