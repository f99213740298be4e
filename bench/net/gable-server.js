// The server that `gable serve` starts, with a plain to walk on. Its argument is the folder to save in.
import { planOf } from '../../packages/cli/dist/config/plan.js';
import { bundleForNode } from '../../packages/cli/dist/node/bundle.js';
import { serverGameOf } from '../../packages/cli/dist/node/server-game.js';
import { MapBuilder } from '../../packages/core/dist/index.js';
import { startServer } from '../../packages/net/dist/server.js';
import { PLUGINS } from './contracts.js';
import { announce } from './meter.js';

const plan = planOf({ plugins: PLUGINS }, {});
const folder = await bundleForNode('the network rows', async () => ({ plan, root: process.cwd(), files: [] }));
const game = await serverGameOf(folder);

const plain = new MapBuilder();
plain.fill([-128, -4, -128], [127, -1, 127], 'stone');
plain.fill([400, -4, 0], [479, -1, 79], 'stone');
const map = plain.build({ markers: [{ kind: 'spawn', position: [0.5, 0, 0.5] }] });

const { url } = await startServer({
  game,
  firstMap: async () => map,
  data: process.argv[2],
  port: 0,
  authenticate: ({ credentials }) => ({ role: credentials }),
});
announce({ url, build: game.build.id });
