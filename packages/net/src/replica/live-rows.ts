import { Body, Cell, type Entity, Transform, type Vec3 } from '@gable/core';
import { Origin } from '@gable/core/host';
import type { Simulation } from '@gable/physics-worker/host';
import { type Row, type Rows, sameRow } from './rows.ts';

export type Place = typeof Transform.defaults;

export const positionOf = ({ x, y, z }: Readonly<Record<'x' | 'y' | 'z', number>>): Vec3 => [x, y, z];

/** Writes rows into the world that the plugins see, and keeps its bodies and the ties to its cells in step. */
export class LiveRows {
  readonly #sim: Pick<Simulation, 'entities' | 'physics' | 'cells'>;

  constructor(sim: Pick<Simulation, 'entities' | 'physics' | 'cells'>) {
    this.#sim = sim;
  }

  read(entity: Entity, name: string): Row | undefined {
    return this.#sim.entities.tables.get(name)!.store.get(entity) as Row | undefined;
  }

  /** Makes the entity if it is not there. A row that holds these values already is left alone. */
  write(entity: Entity, rows: Rows): void {
    const { entities, physics } = this.#sim;
    const index = entities.find(entity) ?? entities.adopt(entity);
    const changed: Rows = new Map();
    for (const [name, row] of rows) {
      if (!sameRow(this.read(entity, name), row)) changed.set(name, row);
    }
    if (changed.has(Body.name)) physics.bodies.detach(entity);
    if (changed.has(Cell.name)) this.#untie(entity);
    const place = changed.get(Transform.name);
    if (place) this.#moveBody(entity, place as Place);
    for (const [name, row] of changed) this.#put(index, name, row);
    if (changed.get(Body.name)) physics.bodies.attach(entity);
    if (changed.get(Cell.name)) this.#tie(entity);
  }

  /** The quick way to write a Transform that the entity has already. It runs for all that moves, in every tick. */
  move(entity: Entity, place: Place): void {
    const { entities, physics } = this.#sim;
    this.#moveBody(entity, place);
    const index = entities.indexOf(entity);
    const to = physics.bodies.transforms.write(index);
    to.x[index] = place.x;
    to.y[index] = place.y;
    to.z[index] = place.z;
    to.qx[index] = place.qx;
    to.qy[index] = place.qy;
    to.qz[index] = place.qz;
    to.qw[index] = place.qw;
    to.jumps[index] = place.jumps;
  }

  destroy(entity: Entity): void {
    const { entities } = this.#sim;
    if (!entities.exists(entity)) return;
    this.#untie(entity);
    entities.destroy(entity);
  }

  #moveBody(entity: Entity, place: Place): void {
    const { bodies } = this.#sim.physics;
    const tracked = bodies.byEntity.get(entity);
    if (!tracked) return;
    const isJump = bodies.transforms.jumps[tracked.index] !== place.jumps;
    bodies.place(tracked, positionOf(place), [place.qx, place.qy, place.qz, place.qw], isJump);
  }

  #put(index: number, name: string, row: Row | undefined): void {
    const table = this.#sim.entities.tables.get(name)!;
    if (!row) {
      table.detach(index);
      return;
    }
    table.attach(index);
    table.noteWritten(index);
    for (const field in row) (table.column(field) as unknown[])[index] = row[field];
  }

  #tie(entity: Entity): void {
    const tie = this.#tieOf(entity);
    if (tie) this.#sim.cells.tie(tie.plugin, tie.cell, entity);
  }

  #untie(entity: Entity): void {
    const { cells } = this.#sim;
    const tie = this.#tieOf(entity);
    if (tie && cells.find(tie.plugin, tie.cell) === entity) cells.untie(tie.plugin, tie.cell);
  }

  #tieOf(entity: Entity): { plugin: string; cell: Vec3 } | undefined {
    const { entities } = this.#sim;
    const cell = entities.store(Cell).get(entity);
    const origin = entities.store(Origin).get(entity);
    return cell && origin && { plugin: origin.plugin, cell: positionOf(cell) };
  }
}
