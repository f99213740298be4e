import { type Vec3, definePlugin, option, port } from '@gable/core';

/** Tints the view in a liquid's own colour while the camera is inside it. Swimming and floating do not need this plugin. */
export default definePlugin({
  id: 'underwater',
  source: import.meta.url,
  runs: 'viewer',
  options: {
    /** The distance in cells at which a thing has lost about two thirds of its own colour in the murk. */
    visibility: option.number(24, { min: 1, max: 1000 }),
  },
  ports: {
    /** The cells that hold the camera and the lowest point that it sees from. There are none where nothing is drawn. */
    eye: port.input<readonly Vec3[]>([]),
    /** The colour of the first liquid in those cells, or `null` if there is none. */
    colour: port.state<string | null>(null),
  },
});
