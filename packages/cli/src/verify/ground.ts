/** The world in which a plugin is tried. It runs in Node and on the page. */
import {
  Focus,
  GableError,
  type GableMap,
  type MainContext,
  MapBuilder,
  Transform,
  type Vec3,
  add,
  cellAt,
  messageOf,
} from '@gable/core';

const REACH = 24;
/** The blocks that plugins define lie within this many cells of the middle, so that the player comes upon them. */
const OWN_BLOCKS_REACH = 6;
const MOST_OWN_BLOCKS = 8;

/** A walled lawn whose top is at y = 1, with a step, a pond and a hut. The player starts in the middle. */
function lawn(): GableMap {
  const map = new MapBuilder();
  map.fill([-REACH, -3, -REACH], [REACH, 3, REACH], 'stone');
  map.fill([1 - REACH, 1, 1 - REACH], [REACH - 1, 3, REACH - 1], 'air');
  map.fill([1 - REACH, 0, 1 - REACH], [REACH - 1, 0, REACH - 1], 'grass');
  map.fill([4, 1, -6], [6, 1, -4], 'planks');
  map.fill([-9, -1, -9], [-7, 0, -7], 'water');
  map.fill([-9, 1, 4], [-4, 4, 9], 'brick');
  map.fill([-8, 1, 5], [-5, 3, 8], 'air');
  map.fill([-7, 1, 4], [-6, 2, 4], 'air');
  return map.build({ markers: [{ kind: 'spawn', position: [0.5, 1, 0.5] }] });
}

/** The world that play begins in. */
export interface Ground {
  /** A file, or nothing for the lawn. */
  readonly map: string | undefined;
  /** Console commands that prepare it. */
  readonly script: readonly string[];
}

/** Lays the blocks that plugins have added to the map's palette into the floor, like a chessboard. */
function layOwnBlocks(ctx: MainContext, map: GableMap): Promise<unknown> {
  const defined = ctx.voxels.palette.slice(map.palette.length, map.palette.length + MOST_OWN_BLOCKS);
  const edits: Promise<unknown>[] = [];
  for (let x = -OWN_BLOCKS_REACH; x <= OWN_BLOCKS_REACH && defined.length > 0; x++) {
    for (let z = -OWN_BLOCKS_REACH + (x & 1); z <= OWN_BLOCKS_REACH; z += 2) {
      const block = defined[edits.length % defined.length]!.name;
      edits.push(ctx.voxels.edit({ cell: add(middleOf(ctx), [x, -1, z]), block, force: true }));
    }
  }
  return Promise.all(edits);
}

/** Opens the world to be played, and gives the plugins something to work on: their own blocks, and two loose boxes. */
export async function openGround(ctx: MainContext, { map: name }: Ground, seed: number): Promise<void> {
  const map = name === undefined ? { ...lawn(), seed } : await ctx.map.decode(name, await ctx.files.read(name));
  await ctx.map.open(map, { play: true });
  await layOwnBlocks(ctx, map);
  for (const side of [-2, 2]) {
    const position = add(middleOf(ctx), [side + 0.5, 1, 2.5]);
    await ctx.physics.spawn({ kind: 'dynamic', shape: { type: 'box', size: [1, 1, 1] }, position });
  }
}

/** Makes a box the player, for plugins that do nothing without one. A page cannot write components, but a map can. */
export async function addStandIn(ctx: MainContext, snapshot: () => Promise<GableMap>): Promise<void> {
  const id = await ctx.physics.spawn({
    kind: 'dynamic',
    shape: { type: 'box', size: [0.8, 1.8, 0.8] },
    position: add(middleOf(ctx), [0.5, 1, 0.5]),
    lockRotation: true,
    keep: 'session',
  });
  const map = structuredClone(await snapshot());
  const entities = Object.values(map.sections).flatMap((section) => section.entities ?? []);
  const box = entities.find((entity) => entity.id === id);
  // A plugin may have removed it at once.
  if (box) Object.assign(box.components, { [Focus.name]: Focus.defaults });
  await ctx.map.open(map, { play: true });
}

/** Runs the script. It rejects with a GableError that names the line. */
export async function prepareGround(ctx: MainContext, { script }: Ground): Promise<void> {
  for (const line of script) {
    await ctx.run(line).catch((error: unknown) => {
      throw new GableError(`The script's line "${line}" was refused. ${messageOf(error)}`);
    });
  }
}

/** The cell at the player's feet, or else at the spawn marker. Play happens around it. */
export function middleOf(ctx: MainContext): Vec3 {
  const player = ctx.store(Transform).get(ctx.focus() ?? 0);
  if (player) return cellAt(add([player.x, player.y, player.z], [0, -0.5, 0]));
  return cellAt(ctx.map.markers.find(({ kind }) => kind === 'spawn')?.position ?? [0, 1, 0]);
}
