import { Body, type Entity, Focus, Transform, WORLD_LIMIT, physics } from '@gable/core';
import { Character } from '../contract.ts';
import { Standing } from '../crowd/standing.ts';
import type { CharacterContext, Tunings } from '../tunings.ts';
import { Occupant } from './occupant.ts';
import { type Area, Places } from './places.ts';

/** A body whose rotation has parts about X and Z below this stands upright. */
export const UPRIGHT = 1e-9;
/** Cells, and shares of its width. A character at rest takes no notice of what is further from it than both together. */
const NOTICED = 0.5;
const NOTICED_WIDTHS = 0.25;

/** A plugin can write any number into a Transform. One that is far outside the world, or NaN, counts as just outside. */
const bounded = (at: number) => (Math.abs(at) < 2 * WORLD_LIMIT ? at : 2 * WORLD_LIMIT);

const byAge = (a: Occupant, b: Occupant) => a.entity - b.entity;

/**
 * Where the bodies and the characters are, kept up from the changes to their components. Asking Rapier would cost more
 * than all the rest of a character's move.
 *
 * It also knows which characters are asleep, and wakes those near any change. Sleep saves work and changes no outcome,
 * so it is not saved.
 */
export class Scene {
  readonly characters;
  readonly transforms;
  /** The number of characters that are asleep. */
  sleepers = 0;
  readonly #ctx: CharacterContext;
  readonly #tunings: Tunings;
  readonly #world;
  readonly #bodies;
  readonly #focus;
  readonly #embodied: readonly number[];
  readonly #readers;
  readonly #byIndex: (Occupant | undefined)[] = [];
  readonly #bodyPlaces = new Places<Occupant>();
  readonly #characterPlaces = new Places<Occupant>();
  readonly #members = new Set<Occupant>();
  #oldestFirst: readonly Occupant[] | undefined;
  #widest = 0;
  /** The options of `physics` that it last saw. */
  #rules: readonly unknown[] = [];
  readonly #meetings = new Map<string, readonly string[]>();

  constructor(ctx: CharacterContext, tunings: Tunings) {
    this.#ctx = ctx;
    this.#tunings = tunings;
    this.#world = ctx.use(physics).options;
    this.characters = ctx.store(Character);
    this.transforms = ctx.store(Transform);
    this.#bodies = ctx.store(Body);
    this.#focus = ctx.store(Focus);
    this.#embodied = ctx.select(this.characters, this.#bodies);
    this.#readers = {
      bodies: ctx.changes(Body),
      characters: ctx.changes(Character),
      focus: ctx.changes(Focus),
      transforms: ctx.changes(Transform),
    };
    ctx.onOptions(() => this.#rereadAll());
    ctx.voxels.onRedefine(() => this.#rereadAll());
    ctx.voxels.onEdit(({ boxes }) => {
      for (const { min, max } of boxes) this.#wakeNear(min[0], min[2], max[0] + 1, max[2] + 1);
    });
  }

  /**
   * The characters that have a body. The order is by age, since any other would differ after a restore from a
   * checkpoint, and characters that meet would then end up elsewhere.
   */
  get oldestFirst(): readonly Occupant[] {
    this.#oldestFirst ??= [...this.#members].sort(byAge);
    return this.#oldestFirst;
  }

  /** Catches up with all that has changed. Call it before looking. A world without characters pays nothing. */
  sync(): void {
    if (this.#embodied.length === 0 && this.#members.size === 0) return;
    for (const reader of Object.values(this.#readers)) {
      const { removed, written } = reader.take();
      for (const { index } of removed) this.reread(index);
      for (const index of written) this.reread(index);
    }
    const { gravity, layers, ignore } = this.#world;
    const rules = [gravity, layers, ignore];
    if (rules.every((rule, at) => rule === this.#rules[at])) return;
    this.#rules = rules;
    this.#meetings.clear();
    this.#rereadAll();
  }

  /** Passes over the changes since the last `sync`. The caller has called `reread` for each. */
  skipOwnMoves(): void {
    if (this.#members.size === 0) return;
    this.#readers.characters.take();
    this.#readers.transforms.take();
  }

  /** Takes in what the components at an index hold now, and wakes whoever may notice. */
  reread(index: number): void {
    const entity = this.#ctx.entities.idOf(index);
    const spec = this.#bodies.spec[index];
    const isCharacter = spec !== undefined && this.characters.has(entity);
    const known = this.#byIndex[index];
    if (known?.entity === entity && known.spec === spec && known.isCharacter === isCharacter) {
      this.#place(known);
      return;
    }
    if (known) this.#remove(known);
    if (spec && (isCharacter || spec.kind !== 'sensor')) this.#add(new Occupant(entity, index, spec, isCharacter));
  }

  occupantOf(entity: Entity): Occupant | undefined {
    return this.#byIndex[this.#ctx.entities.indexOf(entity)];
  }

  /** The bodies and characters that may reach into an area, oldest first. */
  near(area: Area): Occupant[] {
    return sortByAge(this.#characterPlaces.collect(area, this.#bodyPlaces.collect(area, [])));
  }

  /** The characters that may reach into an area, oldest first. */
  charactersNear(area: Area): Occupant[] {
    return sortByAge(this.#characterPlaces.collect(area, []));
  }

  /** The layers that this one collides with, `voxels` among them. */
  layersMeeting(layer: string): readonly string[] {
    let layers = this.#meetings.get(layer);
    if (!layers) {
      layers = this.#ctx.physics.layersMeeting(layer);
      this.#meetings.set(layer, layers);
    }
    return layers;
  }

  /** Whether it stops someone who collides with these layers. A body in a layer that is not there counts as `default`. */
  isSolid({ spec: { kind, layer } }: Occupant, layers: readonly string[]): boolean {
    if (kind === 'sensor') return false;
    if (layers.includes(layer)) return true;
    return layers.includes('default') && layer !== 'voxels' && !this.#world.layers.includes(layer);
  }

  /** Leaves out a character's turns until something near it changes. */
  putToSleep(member: Occupant): void {
    member.asleep = true;
    this.sleepers++;
  }

  #add(occupant: Occupant): void {
    this.#byIndex[occupant.index] = occupant;
    if (occupant.isCharacter) {
      occupant.standing = this.#ctx.store(Standing).get(occupant.entity) ?? Standing.defaults;
      this.#members.add(occupant);
      this.#oldestFirst = undefined;
      this.#widest = Math.max(this.#widest, occupant.half[0] * 2);
    }
    this.#place(occupant);
  }

  #remove(occupant: Occupant): void {
    this.#byIndex[occupant.index] = undefined;
    this.#wakeNear(occupant.minX, occupant.minZ, occupant.maxX, occupant.maxZ);
    this.#placesOf(occupant).remove(occupant);
    if (this.#members.delete(occupant)) this.#oldestFirst = undefined;
  }

  #place(occupant: Occupant): void {
    const { index, filed, minX, minZ, maxX, maxZ } = occupant;
    const { x, y, z, qx, qz } = this.transforms;
    const isLevel = Math.abs(qx[index]!) < UPRIGHT && Math.abs(qz[index]!) < UPRIGHT;
    occupant.isUpright = isLevel && occupant.spec.shape.type === 'cylinder';
    const reach = occupant.isUpright ? occupant.half[0] : occupant.reach;
    occupant.x = bounded(x[index]!);
    occupant.y = bounded(y[index]!);
    occupant.z = bounded(z[index]!);
    occupant.minX = occupant.x - reach;
    occupant.minZ = occupant.z - reach;
    occupant.maxX = occupant.x + reach;
    occupant.maxZ = occupant.z + reach;
    if (occupant.isCharacter) this.#readManners(occupant);
    this.#placesOf(occupant).put(occupant);

    if (this.sleepers === 0) return;
    // A body pushes those whom it passes through on its way, so the whole way counts.
    const from = filed ? { minX, minZ, maxX, maxZ } : occupant;
    this.#wakeNear(
      Math.min(from.minX, occupant.minX),
      Math.min(from.minZ, occupant.minZ),
      Math.max(from.maxX, occupant.maxX),
      Math.max(from.maxZ, occupant.maxZ),
    );
  }

  #readManners(member: Occupant): void {
    const { yields, slide } = this.#tunings.at(member.index);
    member.isPlayer = this.#focus.has(member.entity);
    member.yields = member.isPlayer || !slide ? 'never' : yields;
  }

  #placesOf({ isCharacter }: Occupant): Places<Occupant> {
    return isCharacter ? this.#characterPlaces : this.#bodyPlaces;
  }

  #wakeNear(minX: number, minZ: number, maxX: number, maxZ: number): void {
    if (this.sleepers === 0) return;
    const far = NOTICED + NOTICED_WIDTHS * this.#widest;
    const area = { minX: minX - far, minZ: minZ - far, maxX: maxX + far, maxZ: maxZ + far };
    for (const member of this.#characterPlaces.collect(area, [])) {
      if (member.asleep) this.sleepers--;
      member.asleep = false;
    }
  }

  #rereadAll(): void {
    for (const { index } of this.oldestFirst) this.reread(index);
  }
}

/** The lists are short, and for those this is several times as quick as `sort`. */
function sortByAge(list: Occupant[]): Occupant[] {
  if (list.length > 32) return list.sort(byAge);
  for (let sorted = 1; sorted < list.length; sorted++) {
    const next = list[sorted]!;
    let at = sorted;
    for (; at > 0 && list[at - 1]!.entity > next.entity; at--) list[at] = list[at - 1]!;
    list[at] = next;
  }
  return list;
}
