// Saves a seeded world over and over, and prints the number of each step that is stored. Its tests kill or freeze it.
import { emptyMap } from '@gable/core';
import { openFolderStore, openRedisStore } from '@gable/net/store';
import { churn, recordOf } from './churn.js';

const [place, seed, runs] = process.argv.slice(2);
const store = await (place.startsWith('redis:') ? openRedisStore(place, { lease: 200 }) : openFolderStore(place));
await store.create(recordOf(seed, '0'), emptyMap());
const world = await store.open(seed);
const source = churn(Number(seed), Number(runs));
// It ends with the test that started it.
process.stdin.on('end', () => process.exit()).resume();
try {
  for (let step = 1; ; step++) {
    await world.write(source.step(), recordOf(seed, String(step)));
    console.log(step);
  }
} catch (error) {
  console.log(error.name);
  process.exit();
}
