import { definePlugin, option, port } from '@gable/core';

/**
 * Draws the outline of every collider, for finding out why something collides as it does. F4 switches it on and off.
 */
export default definePlugin({
  id: 'wireframe',
  source: import.meta.url,
  runs: 'viewer',
  options: {
    /** Whether the outlines are drawn. */
    show: option.boolean(false),
    /** The colour of the lines. */
    colour: option.colour('#43f0a0'),
  },
  ports: {
    /** The edges of all colliders, as six numbers each: the x, y and z of both ends. */
    edges: port.state<Float32Array>(new Float32Array(0)),
  },
});
