import { type Vec3, definePlugin, option, port } from '@gable/core';

/** Tints the view in a liquid's own colour while the camera is inside it. Swimming and floating do not need this plugin. */
export default definePlugin({
  id: 'underwater',
  source: import.meta.url,
  options: {
    /** Cells at which about two thirds of a thing's own colour is lost in the murk. */
    visibility: option.number(24, { min: 1, max: 1000 }),
  },
  ports: {
    /** The cell that the camera is in. It is `null` where nothing is drawn. */
    eye: port.input<Vec3 | null>(null),
    /** The colour of the liquid in that cell, or `null` if there is none. */
    colour: port.state<string | null>(null),
  },
});
