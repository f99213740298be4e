import { definePlugin, option } from '@gable/core';

/** A platform that goes up and down. It has only a worker half. */
export default definePlugin({
  id: 'lift',
  source: import.meta.url,
  options: {
    from: option.vector([10, 0.75, 10]),
    to: option.vector([10, 8.75, 10]),
    seconds: option.number(4, { min: 0.1 }),
  },
});
