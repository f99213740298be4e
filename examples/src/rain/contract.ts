import { definePlugin, option, port } from '@gable/core';

export default definePlugin({
  id: 'rain',
  source: import.meta.url,
  options: { height: option.number(12, { min: 0 }) },
  ports: { drop: port.command<{ count: number }>(), dropped: port.event<number>() },
});
