import { definePlugin, option } from '@gable/core';

/** Darkens the world by night, through the colour slot. It has only a main half. */
export default definePlugin({
  id: 'day-night',
  source: import.meta.url,
  options: { seconds: option.number(120, { min: 1 }) },
});
