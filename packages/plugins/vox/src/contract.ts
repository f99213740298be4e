import { definePlugin } from '@gable/core';

export { readVox } from './read.ts';
export { writeVox } from './write.ts';

export default definePlugin({ id: 'vox', source: import.meta.url });
