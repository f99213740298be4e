import {
  Focus,
  type Hit,
  type MainContext,
  Pose,
  type Vec3,
  WORLD_LIMIT,
  ZERO,
  add,
  boxBetween,
  cellAt,
  clamp,
  grow,
  length,
  scale,
  viewAxes,
} from '@gable/core';
import { capsOf } from './caps.ts';
import type contract from './contract.ts';
import { type Layer, Layers, layerOf } from './layers.ts';
import { cutsTheSame, notchFor, shareOfView } from './notch.ts';
import { NOTCH_SLOTS } from './shader.ts';
import { isEditorsView } from './view.ts';

/** Seconds between two looks. The fade takes longer than this, so nobody sees the wait. */
const REST = 0.1;
/** Outdoors, a notch opens only if its caps take less of the picture than the first share, and closes at the second. */
const FEW_CAPS = 0.025;
const MANY_CAPS = 0.035;

/** What stands in the way. A `wall` is cut, `foliage` fades, and a `trifle` such as a post is left to the silhouette. */
type Cover = 'wall' | 'foliage' | 'trifle';

const isInWorld = (point: Vec3, margin: number) => point.every((part) => Math.abs(part) <= WORLD_LIMIT - margin);

/** Opens the line from the camera to the player while something covers them, with a notch in walls and a fade in foliage. */
export function sightLine(ctx: MainContext<typeof contract>) {
  const { options, view } = ctx;
  let middle: Vec3 = ZERO;
  let veiled = false;
  let notch: Layer | undefined;
  const notches = new Layers();
  let asking = false;
  let weight = 0;
  let rest = 0;
  const poses = ctx.store(Pose);

  const toEye = () =>
    view.orthographicHeight > 0 ? scale(viewAxes(view).forward, -view.focusDistance) : add(view.position, middle, -1);

  async function coverOf(hit: Hit | null): Promise<Cover | undefined> {
    if (!hit) return undefined;
    if (!hit.cell) return 'wall';
    const index = await ctx.voxels.get(hit.cell);
    const block = ctx.voxels.palette[index];
    if (block?.roof) return 'wall';
    return block?.shape === 'cube' ? 'foliage' : 'trifle';
  }

  /** Looks along the line from both ends, since a ray tells only of the first thing that it meets. */
  function findCovers(direction: Vec3, height: number): Promise<(Cover | undefined)[]> {
    const reach = Math.min(length(direction), 1000);
    const query = { reach, kinds: ['voxels', 'fixed'], visibleOnly: true } as const;
    const rays = [0, 0.35].map((up) => ({ origin: add(middle, [0, up * height, 0]), direction }));
    const eye = add(middle, direction);
    if (isInWorld(eye, height)) rays.push({ origin: eye, direction: scale(direction, -1) });
    return Promise.all(rays.map((ray) => ctx.physics.raycast({ ...query, ...ray }).then(coverOf)));
  }

  /** The notch for a line, unless it would be a trench through a hill. */
  async function chooseNotch(direction: Vec3): Promise<Layer | undefined> {
    const cut = notchFor(middle, direction, options.radius, middle[1] + options.heightThreshold + 0.25);
    const layer = notch && cutsTheSame(notch.cut, cut) ? notch : layerOf(0, cut);
    layer.capped = true;
    layer.caps = await capsOf(ctx, cut);
    if (options.mode === 'shader' || ctx.ports.regions.value.length > 0) return layer;
    return shareOfView(layer.caps, view) < (notch ? MANY_CAPS : FEW_CAPS) ? layer : undefined;
  }

  async function ask(height: number): Promise<void> {
    const direction = toEye();
    asking = true;
    try {
      const covers = length(direction) >= 1 && isInWorld(middle, height) ? await findCovers(direction, height) : [];
      veiled = covers.includes('foliage');
      notch = covers.includes('wall') ? await chooseNotch(direction) : undefined;
    } finally {
      asking = false;
    }
  }

  /** The scene that was last asked about, with lengths in eighths of a cell. */
  const asked: unknown[] = [];
  /** Remembers one part of the scene, and returns whether it has changed. */
  function note(slot: number, part: unknown): boolean {
    const changed = asked[slot] !== part;
    asked[slot] = part;
    return changed;
  }

  function isNew(): boolean {
    let changed = note(0, ctx.map.revision);
    if (note(1, ctx.ports.regions.value)) changed = true;
    for (let axis = 0; axis < 3; axis++) {
      if (note(2 + axis, Math.round(middle[axis]! * 8))) changed = true;
      if (note(5 + axis, Math.round(view.position[axis]! * 8))) changed = true;
    }
    return changed;
  }

  ctx.onOptions(() => {
    asked.length = 0;
  });

  /** Fades to the chosen notch. Weights are added, so a third notch in one fade would let the wall shimmer back. */
  function showNotch(wanted: Layer | undefined, step: number): void {
    const shown = notches.items.find((layer) => layer.wanted);
    if (wanted !== shown && (!wanted || notches.settled)) notches.want(wanted ? [wanted] : [], NOTCH_SLOTS);
    notches.fade(step, false);
  }

  return {
    notches,
    active: () => weight > 0,
    /** The shader ends the fade a cell behind the camera. */
    bounds: () => grow(boxBetween(middle, add(middle, toEye())), options.radius + 2),
    update(step: number, dt: number): void {
      const entity = ctx.focus() ?? 0;
      const index = poses.has(entity) ? ctx.entities.indexOf(entity) : 0;
      const on =
        index > 0 &&
        !view.firstPerson &&
        !isEditorsView(ctx) &&
        options.radius > 0 &&
        (options.mode === 'shader' || options.mode === 'hybrid');
      if (index > 0) middle = [poses.x[index]!, poses.y[index]!, poses.z[index]!];
      rest -= dt;
      if (rest <= 0 && on && !asking && isNew()) {
        rest = REST;
        ask(ctx.store(Focus).height[index]!).catch((error: unknown) => ctx.fail('sight line', error));
      }
      weight = clamp(weight + (on && veiled ? step : -step), 0, 1);
      showNotch(on ? notch : undefined, step);
    },
    uniforms: () => ({
      cutSight: [...add(middle, cellAt(view.position), -1), weight],
      cutSightShape: [options.radius, options.heightThreshold, options.falloff, options.minOpacity],
    }),
  };
}
