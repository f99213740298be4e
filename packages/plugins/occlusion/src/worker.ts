import {
  type Box,
  type Entity,
  Focus,
  type Patch,
  Transform,
  type Vec3,
  WORLD_LIMIT,
  add,
  check,
  clamp,
} from '@gable/core';
import { defineWorker } from '@gable/physics-worker';
import contract, { type Region, Watched } from './contract.ts';
import { hiddenAbove, hiddenBy, listOf } from './hidden.ts';
import { indexIn, looksTheSame } from './region.ts';
import { type Room, RoomFinder } from './room.ts';
import { isEditorsView, sliceLevelOf } from './view.ts';
import { wallFades } from './wall-fade.ts';
import { Watcher } from './watcher.ts';
import { zoneAt } from './zones.ts';

export { RoomFinder };

/** A longer list would take so long to send that the worker would be taken to hang. */
const MOST_LISTED = 2_000_000;
const USUAL_HEIGHT = 1.8;
/** A component can hold any number, and the search for a floor goes down by twice the height. */
const GREATEST_HEIGHT = 1024;

export default defineWorker(contract, (ctx) => {
  const { options, ports, grid } = ctx;
  const focus = ctx.store(Focus);
  const watched = ctx.store(Watched);
  const transforms = ctx.store(Transform);
  const selections = [ctx.select(focus, transforms), ctx.select(watched, transforms)];
  const finder = new RoomFinder();
  const watchers = new Map<Entity, Watcher>();
  /** Where each entity stood when a look fell due. Ticks go on meanwhile, and the answer must not depend on how many. */
  const due = new Map<Entity, Vec3>();
  const questions: { cell: Vec3; answer(region: Region | null): void }[] = [];
  let regions: readonly Region[] = [];
  let markers = ctx.markers;
  let fills = 0;
  let nextId = 1;

  const detects = () => ['region', 'hybrid', 'zone'].includes(options.mode);
  const heightOf = (entity: Entity | undefined) =>
    clamp((watched.get(entity ?? 0) ?? focus.get(entity ?? 0))?.height ?? USUAL_HEIGHT, 0, GREATEST_HEIGHT);

  function* find(feet: Vec3, height: number, zone: string | null, indoors: boolean): Generator<void, Room | null> {
    if (options.mode === 'zone') return zoneAt(ctx.markers, feet, zone);
    const room = yield* finder.find(grid, feet, height, options, indoors);
    if (room) {
      fills++;
      ctx.counter('fills', fills);
    }
    return room;
  }

  function announce(entity: Entity, watcher: Watcher): void {
    const [left, entered] = watcher.crossing();
    if (left) ports.left.emit({ entity, bounds: left.region.bounds, zone: left.zone });
    if (entered) ports.entered.emit({ entity, bounds: entered.region.bounds, zone: entered.zone });
  }

  function publishRegions(): void {
    const gaze = options.fadeWalls ? ports.gaze.value : null;
    const next: Region[] = [];
    for (const { rooms, height } of watchers.values()) {
      for (const room of rooms) {
        const region = { ...room.region, fades: wallFades(grid, room.region, gaze, Math.ceil(height)) };
        const known = (list: readonly Region[]) => list.find((other) => looksTheSame(other, region));
        if (known(next)) continue;
        const old = known(regions);
        const id = old ? old.id : nextId++;
        next.push({ ...region, id });
      }
    }
    const changed = options.debug || String(next.map(({ id }) => id)) !== String(regions.map(({ id }) => id));
    regions = next;
    if (changed) ports.regions.set(next);
  }

  const job = ctx.job('find rooms', function* () {
    for (const [entity, feet] of due) {
      due.delete(entity);
      const watcher = watchers.get(entity)!;
      if (options.mode === 'zone') watcher.rooms = watcher.rooms.filter(({ zone }) => zone !== null);
      const zone = watcher.rooms[0]?.zone ?? null;
      yield* watcher.look(feet, (from, indoors) => find(from, watcher.height, zone, indoors));
      if (options.mode === 'zone') watcher.rooms.length = Math.min(1, watcher.rooms.length);
      if (watchers.get(entity) === watcher) announce(entity, watcher);
    }
    publishRegions();
    while (questions.length > 0) {
      const { cell, answer } = questions.shift()!;
      answer((yield* finder.find(grid, add(cell, [0.5, 0, 0.5]), heightOf(ctx.focus()), options))?.region ?? null);
    }
  });

  /** The picture is one player's, so another's Focus opens no roof in it. */
  const opensRooms = (entity: Entity) => watched.has(entity) || ctx.players.ownerOf(entity) === ctx.players.me.id;

  /** A Transform with no body can hold any numbers. */
  function isInWorld(entity: Entity): boolean {
    const { x, y, z } = transforms.get(entity)!;
    return Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) <= WORLD_LIMIT;
  }

  /** Those with a Focus first, and the oldest first, since their regions are listed in the order that they come. */
  function entitiesToWatch(): Set<Entity> {
    const wanted = new Set<Entity>();
    if (!detects()) return wanted;
    for (const indexes of selections) {
      const entities = Array.from(indexes, (index) => ctx.entities.idOf(index));
      for (const entity of entities
        .filter(opensRooms)
        .filter(isInWorld)
        .sort((a, b) => a - b))
        wanted.add(entity);
    }
    return wanted;
  }

  /** `onTime` is false between the regular looks, when only a change of the world or the options calls for one. */
  function schedule(onTime: boolean): void {
    const wanted = entitiesToWatch();
    for (const [entity, watcher] of watchers) {
      if (wanted.has(entity)) continue;
      watchers.delete(entity);
      due.delete(entity);
      watcher.rooms = [];
      announce(entity, watcher);
      job.start();
    }
    for (const entity of wanted) {
      if (!watchers.has(entity)) watchers.set(entity, new Watcher());
      const watcher = watchers.get(entity)!;
      const { x, y, z } = transforms.get(entity)!;
      const height = heightOf(entity);
      const feet = [x, y - height / 2, z] as const;
      watcher.stale ||= height !== watcher.height || (markers !== ctx.markers && options.mode === 'zone');
      watcher.height = height;
      if (!watcher.stale && !(onTime && watcher.hasMoved(feet, options.moveThreshold))) continue;
      due.set(entity, feet);
      job.start();
    }
    markers = ctx.markers;
  }

  ctx.system('queries', (tick) => {
    if (tick % options.updateInterval === 0) schedule(true);
  });
  ctx.system('publish', () => schedule(false));
  function spoilAll(): void {
    for (const watcher of watchers.values()) watcher.stale = true;
  }
  ctx.onOptions(spoilAll);
  ctx.voxels.onRedefine(spoilAll);
  ctx.voxels.onEdit(({ boxes }) => {
    for (const watcher of watchers.values()) {
      if (watcher.stale || !watcher.hasRead(boxes)) continue;
      // Cells do not decide which zone somebody is in, only which walls fade. The job works those out afresh.
      if (options.mode === 'zone') job.start();
      else watcher.stale = true;
    }
  });
  ports.gaze.on(() => job.start());

  const isSliceOnly = () => options.mode === 'slice' || isEditorsView(ctx);
  ctx.visibility.hide((x, y, z) => {
    if (isSliceOnly()) return y > (sliceLevelOf(ctx) ?? Infinity);
    if (ports.shut.value) return false;
    return regions.some((region) => {
      const index = indexIn(region, x, z);
      return index >= 0 && (y >= region.cuts[index]! || y >= region.fades[index]!);
    });
  });

  function hiddenIn(given: Box): Patch {
    const box = check.box('box', given, check.cell);
    if (isSliceOnly()) return hiddenAbove(sliceLevelOf(ctx) ?? Infinity, box, ctx.voxels.read);
    return hiddenBy(ports.shut.value ? [] : regions, box, ctx.voxels.read);
  }
  ports.hiddenPatch.answer(hiddenIn);
  ports.hidden.answer((box) => listOf(hiddenIn(box), MOST_LISTED));
  ports.roomAt.answer((given) => {
    const cell = check.cell('cell', given);
    job.start();
    return new Promise((answer) => questions.push({ cell, answer }));
  });
});
