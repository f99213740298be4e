import { definePlugin } from '@gable/core';

export default definePlugin({ id: 'hints', source: import.meta.url });
