import { definePlugin } from '@gable/core';

export default definePlugin({ id: 'console', source: import.meta.url });
