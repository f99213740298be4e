import { check, definePlugin, option, service } from '@gable/core';
import type { Render } from './api.ts';

export default definePlugin({
  id: 'render',
  source: import.meta.url,
  builtin: true,
  mainService: service<Render | undefined>(),
  options: {
    /** Sets the size and number of the shadow maps, and the highest pixel ratio. */
    quality: option.choice('high', ['low', 'medium', 'high']),
    shadows: option.boolean(true),
    /** Read once, at the start. */
    antialias: option.boolean(true),
    /** Cells at which the fog is complete. */
    viewDistance: option.number(320, { min: 16, max: 4096 }),
    /** Towards the sun. */
    sun: option.custom([-0.34, 0.7, 0.63] as readonly [number, number, number], check.direction),
    sunColour: option.colour('#fff0d4'),
    skyColour: option.colour('#5b9be6'),
    horizonColour: option.colour('#cfe4f4'),
    exposure: option.number(1, { min: 0, max: 16 }),
    /** How much of the sky is cloud. */
    clouds: option.number(0.5, { min: 0, max: 1 }),
    /** Counts the GPU's time for each pass, where the browser tells it. */
    gpuTimers: option.boolean(false),
  },
});
