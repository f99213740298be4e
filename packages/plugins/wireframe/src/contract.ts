import { definePlugin, option, port } from '@gable/core';

export default definePlugin({
  id: 'wireframe',
  source: import.meta.url,
  options: {
    show: option.boolean(false),
    colour: option.colour('#43f0a0'),
  },
  ports: {
    /** x, y and z of each end of each edge. */
    edges: port.state<Float32Array>(new Float32Array(0)),
  },
});
