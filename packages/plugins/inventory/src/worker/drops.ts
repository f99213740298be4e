import {
  type Box,
  type Entity,
  Hooks,
  TICK_RATE,
  Transform,
  type Vec3,
  check,
  contains,
  grow,
  mix,
  regionOf,
  sameVec,
} from '@gable/core';
import { Drop, Flight } from '../components.ts';
import type { DropOptions, Loss } from '../service.ts';
import { type Stack, areAlike, checkStack } from '../stacks.ts';
import { type Air, followAir } from './air.ts';
import type { Catalogue } from './catalogue.ts';
import type { InventoryContext } from './context.ts';
import { DropIndex } from './drop-index.ts';
import { fly, freePlace, intoWorld, isHeld } from './flight.ts';

/** Drops that come to rest within this many cells of each other on each axis join. */
const MERGE_RANGE = 0.9;
/** A drop is lost this many cells below the lowest voxel, or below y = 0 if that is lower. */
const FALL_LIMIT = 64;
/** Far below the events that a port holds, even when several ticks go in one reply. The rest wait their turn. */
const MOST_LOSSES_A_TICK = 500;

/** On a server anyone can bring a new bag and throw it down, so beyond this many drops the oldest expire. */
const MOST_ON_A_SERVER = 5000;

const byAge = (a: Entity, b: Entity) => a - b;

/** A small hop to some side. It follows from the id, and so is the same after a load. */
function hopOf(drop: Entity): Vec3 {
  const bits = mix(drop);
  return [((bits & 255) / 255 - 0.5) * 2.4, 3.6, (((bits >> 8) & 255) / 255 - 0.5) * 2.4];
}

/** The items that lie in the world. One that rests on a voxel costs nothing until an edit or a player comes near. */
export class Drops {
  readonly losses = new Hooks<[Loss]>('lost');
  readonly #ctx: InventoryContext;
  readonly #catalogue: Catalogue;
  readonly #index = new DropIndex();
  readonly #drops;
  readonly #flights;
  readonly #transforms;
  readonly #changes;
  readonly #moves;
  readonly #air;
  #lossesLeft = 0;

  constructor(ctx: InventoryContext, catalogue: Catalogue) {
    this.#ctx = ctx;
    this.#catalogue = catalogue;
    this.#drops = ctx.store(Drop);
    this.#flights = ctx.store(Flight);
    this.#transforms = ctx.store(Transform);
    this.#changes = ctx.changes(Drop);
    this.#moves = ctx.changes(Transform);
    this.#air = followAir(ctx);
    // Drops fly and merge only where the world is decided.
    if (ctx.side === 'replica') return;
    for (const drop of this.#drops.all()) {
      checkStack(`drop ${drop}`, this.stackOf(drop));
      check.record(`The Transform of drop ${drop}`, this.#transforms.get(drop));
    }
    // This looks at every drop, and so finds those whose cells were edited while the plugin was off.
    this.#catchUp();
    ctx.voxels.onRedefine(() => this.#drops.all().forEach((drop) => this.#wakeIfUnheld(drop)));
    ctx.voxels.onEdit(({ boxes }) => {
      for (const box of boxes) this.#wake(grow(regionOf(box), 1));
    });
  }

  stackOf = (drop: Entity): Stack => this.#drops.stack[this.#ctx.entities.indexOf(drop)]!;

  placeOf(drop: Entity): Vec3 {
    const index = this.#ctx.entities.indexOf(drop);
    const { x, y, z } = this.#transforms;
    return [x[index]!, y[index]!, z[index]!];
  }

  /** Oldest first. */
  within(region: Box): Entity[] {
    this.#catchUp();
    const inside = this.#index.near(region).filter((drop) => contains(region, this.placeOf(drop)));
    return inside.sort(byAge);
  }

  make(stack: Stack, place: Vec3, { velocity, delay = 0.4 }: DropOptions = {}, source: Entity = 0): Entity {
    const ctx = this.#ctx;
    const given = velocity && check.vector('velocity', velocity, -200, 200);
    const readyAt = ctx.tick + Math.round(check.number('delay', delay, 0) * TICK_RATE);
    const [x, y, z] = freePlace(ctx.grid, intoWorld(check.vector('The place of a drop', place)));
    const drop = ctx.entities.create();
    const [vx, vy, vz] = given ?? hopOf(drop);
    this.#transforms.add(drop, { x, y, z });
    this.#flights.add(drop, { vx, vy, vz });
    this.#drops.add(drop, { stack, droppedAt: ctx.tick, readyAt, source });
    return drop;
  }

  /** With a count of 0 the drop ends. */
  setCount(drop: Entity, count: number): void {
    if (count > 0) this.#drops.set(drop, { stack: { ...this.stackOf(drop), count } });
    else this.#ctx.entities.destroy(drop);
  }

  step(tick: number): void {
    this.#catchUp();
    this.#lossesLeft = MOST_LOSSES_A_TICK;
    const air = this.#air();
    // A listener that hears of one drop may have destroyed another.
    for (const drop of this.#flights.all()) if (this.#drops.has(drop)) this.#move(drop, air, tick);
    if (tick % TICK_RATE === 0) this.#expire(tick);
  }

  /** The index follows the stores, so a game may move or destroy a drop like any other entity. */
  #catchUp(): void {
    for (const { entity } of this.#changes.take().removed) this.#index.delete(entity);
    for (const index of this.#moves.take().written) {
      if (!this.#drops.stack[index]) continue;
      const drop = this.#ctx.entities.idOf(index);
      this.#index.set(drop, this.placeOf(drop));
      this.#wakeIfUnheld(drop);
    }
  }

  #wake(region: Box): void {
    for (const drop of this.within(region)) if (!this.#flights.has(drop)) this.#flights.add(drop);
  }

  #wakeIfUnheld(drop: Entity): void {
    if (!this.#flights.has(drop) && !isHeld(this.#ctx.grid, this.placeOf(drop))) this.#flights.add(drop);
  }

  #move(drop: Entity, air: Air, tick: number): void {
    const { vx, vy, vz } = this.#flights.get(drop)!;
    const from = this.placeOf(drop);
    const { at, velocity, rests } = fly(air, from, [vx, vy, vz]);
    const hasMoved = !sameVec(at, from);
    if (hasMoved) this.#transforms.set(drop, { x: at[0], y: at[1], z: at[2] });
    if (rests === 'voxel') this.#flights.remove(drop);
    else if (!sameVec(velocity, [vx, vy, vz]))
      this.#flights.set(drop, { vx: velocity[0], vy: velocity[1], vz: velocity[2] });

    if (rests === 'voxel' || (rests === 'body' && hasMoved)) this.#merge(drop, tick);
    else if (!rests && at[1] < -FALL_LIMIT && at[1] < this.#ctx.grid.lowest - FALL_LIMIT) this.#lose(drop, 'fell');
  }

  /** Pours a drop that has landed into those that lie beside it. */
  #merge(drop: Entity, tick: number): void {
    const at = this.placeOf(drop);
    const own = this.#drops.get(drop)!;
    const limit = this.#catalogue.kindOf(own.stack.item).stack;
    let left = own.stack.count;
    for (const other of this.within(grow({ min: at, max: at }, MERGE_RANGE))) {
      const { stack, source, readyAt } = this.#drops.get(other)!;
      const poured = Math.min(left, limit - stack.count);
      const isInFlight = (this.#flights.get(other)?.vy ?? 0) !== 0;
      if (other === drop || poured <= 0 || isInFlight || source !== own.source || !areAlike(stack, own.stack)) continue;
      this.setCount(other, stack.count + poured);
      this.#drops.set(other, { droppedAt: tick, readyAt: Math.max(readyAt, own.readyAt) });
      left -= poured;
    }
    if (left < own.stack.count) this.setCount(drop, left);
  }

  #expire(tick: number): void {
    if (this.#ctx.side === 'authority') {
      const surplus = this.#drops.all().toSorted(byAge).slice(0, -MOST_ON_A_SERVER);
      for (const drop of surplus) if (this.#drops.has(drop)) this.#lose(drop, 'expired');
    }
    const { lifetime } = this.#ctx.options;
    if (lifetime === null) return;
    for (const drop of this.#drops.all()) {
      const droppedAt = this.#drops.get(drop)?.droppedAt ?? tick;
      if (tick - droppedAt >= lifetime * TICK_RATE) this.#lose(drop, 'expired');
    }
  }

  #lose(drop: Entity, reason: Loss['reason']): void {
    if (this.#lossesLeft === 0) return;
    this.#lossesLeft--;
    const loss = { stack: this.stackOf(drop), at: this.placeOf(drop), reason };
    this.#ctx.entities.destroy(drop);
    this.#ctx.ports.lost.emit(loss);
    this.losses.call(loss);
  }
}
