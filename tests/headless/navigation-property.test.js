import { expect, test } from 'vitest';
import { play } from '../support/headless.js';
import { islandOf, surveyOf } from '../support/islands.js';
import { WITH_NAVIGATION } from '../support/navigation.js';

/** `GABLE_ISLANDS=400` tries more. */
const ISLANDS = Number(process.env.GABLE_ISLANDS ?? 12);
const FIRST = Number(process.env.GABLE_FIRST_ISLAND ?? 1);
const AT_ONCE = 12;
const TRIPS = 10;
/** With only low drops allowed, more trips go down ladders. */
const maxDropOn = (seed) => (seed % 3 === 0 ? 1 : 4);
const USUAL = { radius: 0.4, height: 1.8, stepHeight: 1, jumpHeight: 1.6 };
const BUILDS = [
  USUAL,
  { ...USUAL, stepHeight: 0.5, speed: 4 },
  { radius: 0.3, height: 0.9, stepHeight: 0.5, jumpHeight: 1.2 },
  { ...USUAL, jumpHeight: 0, speed: 3 },
];

/** Islands on which a trip needs something that few trips do. */
const HARD = {
  323: 'A walk round the end of a fence',
  333: 'A corner that several columns share',
  336: 'A fall that a ladder breaks',
  370: 'A low opening at the top of a ladder',
  376: 'A step aside before a jump',
  411: 'A ladder in water that ends below the bank',
  415: 'A step that only fits from the very waypoint',
  475: 'A step into deep water, without a jump',
  528: 'A goal that is taken by one who is no obstacle',
  613: 'A long jump up from a fence',
  855: 'A stand on the very rim of a ledge',
  870: 'A place that touches water with a corner',
  946: 'A jump round a bend',
  1075: 'A drop that begins with a step up',
  1323: 'A climb down through water',
  1329: 'A drop before a step aside',
  1446: 'A dive under a lintel beside a ladder',
  1990: 'A leap under a low roof',
  2076: 'A platform that only brushes the head of a swimmer',
  2211: 'A short cut that does not hold',
  10910: 'A leap straight after a landing',
  11139: 'A bank that touches the water with a corner',
  20053: 'A climb across and then down',
  20134: 'A drop to a place under a roof',
  20436: 'A dive under a platform that could be taken for a bank',
  20619: 'A short cut with a step straight after a fall',
  20774: 'A jump that brushes water under a roof',
  30335: 'A step down under a lintel with a ladder',
  30948: 'A leap straight after a turn',
  31104: 'A leap that ends under a lintel with a ladder',
  31122: 'A way along the edge of a wall',
  31503: 'A high bank behind the corner of a low one',
  31747: 'A haul past the corner of a platform',
  32166: 'A dive to a dry place',
  40248: "A way round a fence at the water's edge",
  40847: 'A haul beside an overhang',
  40948: 'A way along the edge of a pool',
  60606: 'A leap against the side of a roof',
  61089: 'A last stroke to the shore',
  100193: 'A jump over a gap, under a low roof',
  101661: 'A jump from a platform, under a low roof',
  101869: 'A ladder out of water, beside a roof',
  101899: 'A haul at the very end of a platform',
  200028: 'A way down over the corner of a higher step',
  201307: 'A dip onto the rim of a floor',
  202359: 'A way down over two corners',
  202363: 'A dip onto the rim of a stair',
};

function tripsOn(seed) {
  const island = islandOf(seed);
  const tuning = BUILDS[seed % BUILDS.length];
  const { places, wayBetween } = surveyOf(island, tuning, maxDropOn(seed));
  const pick = () => places[island.below(places.length)];
  const trips = Array.from({ length: TRIPS }, () => ({
    seed,
    tuning,
    maxDrop: maxDropOn(seed),
    from: pick(),
    to: pick(),
  }));
  return {
    island,
    trips: trips.map((trip) => ({ ...trip, hasWay: () => wayBetween(trip.from, trip.to) !== undefined })),
  };
}

/** In the worker: builds an island, moved along X by `shift`. */
function build(ctx, { cells, platforms, shift }, { core }) {
  const patch = new core.PatchBuilder();
  for (const [key, block] of cells) {
    const [x, y, z] = key.split(' ').map(Number);
    patch.set(x + shift, y, z, ctx.voxels.resolve(block));
  }
  ctx.voxels.edit({ patch: patch.build() });
  for (const { min, max } of platforms) {
    const size = core.add(max, min, -1);
    const position = core.add(core.add(min, size, 0.5), [shift, 0, 0]);
    ctx.physics.spawn({ kind: 'fixed', shape: { type: 'box', size }, position });
  }
}

/** In the worker: sends a character on each trip. They pass through each other. */
function setOff(ctx, trips, kept) {
  const characters = ctx.find('character').service;
  const navigator = ctx.find('navigation').service;
  const walkers = trips.map(({ from, to, tuning, maxDrop, shift }) => {
    const entity = ctx.entities.create();
    characters.attach(entity, [from[0] + shift, from[1], from[2]], { ...tuning, layer: 'ghost' });
    navigator.goTo(entity, [to[0] + shift, to[1], to[2]], { maxDrop });
    return { entity, shift, statuses: [] };
  });
  kept.walkers = walkers;
  ctx.system('queries', () => {
    for (const walker of walkers) {
      const status = navigator.statusOf(walker.entity);
      if (status === walker.statuses.at(-1) || status === 'searching') continue;
      const [x, y, z] = characters.stateOf(walker.entity).feet;
      walker.statuses.push(status);
      walker.feet = [x - walker.shift, y, z];
    }
  });
}

async function travel(game, seeds) {
  await game.run('new');
  game.context.plugins.setOptions('physics', { layers: ['ghost'], ignore: [['ghost', 'ghost']] });
  const trips = [];
  for (const [index, seed] of seeds.entries()) {
    const shift = (index - AT_ONCE / 2) * 27;
    const made = tripsOn(seed);
    await game.inWorker(build, { cells: made.island.cells, platforms: made.island.platforms, shift });
    trips.push(...made.trips.map((trip) => ({ ...trip, shift })));
  }
  const plain = trips.map(({ from, to, tuning, maxDrop, shift }) => ({ from, to, tuning, maxDrop, shift }));
  await game.inWorker(setOff, plain);
  let walkers;
  for (let seconds = 0; seconds < 30; seconds += 2) {
    await game.run('tick 120');
    walkers = await game.inWorker((ctx, given, kept) => kept.walkers);
    if (walkers.every(({ statuses }) => ['arrived', 'no-way', 'stuck'].includes(statuses.at(-1)))) break;
  }
  return trips.map((trip, index) => ({ ...trip, ...walkers[index] }));
}

const isThere = ({ feet, to, statuses }) =>
  statuses.at(-1) === 'arrived' &&
  !statuses.includes('stuck') &&
  feet.every((part, axis) => Math.abs(part - to[axis]) < 0.2);
const isRefused = ({ statuses }) => statuses[0] === 'no-way';
const hasFailed = (trip) => (isRefused(trip) ? trip.hasWay() : !isThere(trip));
const named = ({ seed, from, to, statuses, feet }) =>
  `${HARD[seed] ?? 'Island'} (${seed}), from ${from.join(' ')} to ${to.join(' ')}: ${statuses.join()} at ${feet?.map((part) => part.toFixed(2)).join(' ')}`;

async function tripsOnAll(seeds) {
  const game = await play(WITH_NAVIGATION);
  const trips = [];
  for (let first = 0; first < seeds.length; first += AT_ONCE) {
    trips.push(...(await travel(game, seeds.slice(first, first + AT_ONCE))));
  }
  expect(game.faults).toEqual([]);
  return trips;
}

test('on random islands, whoever is given a route arrives, and whoever is told of no way has none', async () => {
  const trips = await tripsOnAll(Array.from({ length: ISLANDS }, (_, index) => FIRST + index));
  const refused = trips.filter(isRefused);
  expect(trips.filter(hasFailed).map(named)).toEqual([]);
  expect(trips.length - refused.length).toBeGreaterThan(trips.length / 4);
  expect(refused.length).toBeGreaterThan(trips.length / 8);
}, 1_800_000);

test('the same holds on islands that each have a hard place', async () => {
  const trips = await tripsOnAll(Object.keys(HARD).map(Number));
  expect(trips.filter(hasFailed).map(named)).toEqual([]);
});
