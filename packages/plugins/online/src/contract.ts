import { definePlugin } from '@gable/core';
import { net } from '@gable/net';

/** Lets people play together on a server that `gable serve` runs. */
export default definePlugin({ id: 'online', source: import.meta.url, requires: [net] });
