import type { Entity } from '@gable/core';
import { createDataTexture } from '@gable/render';
import type { Rig } from './asset.ts';
import { matrixCount, writeMatrices } from './pose.ts';
import { ROW } from './shader.ts';

const MATRIX = 16;
const TEXELS = 4;

/** Where every table has the rest pose, which all the entities that play no clip share. */
export const REST = 0;

/** The matrices of one model's poses. An entity keeps its place, so a pose that holds still is not sent again. */
export class PoseTable {
  /** Whole rows of the texture. */
  data = new Float32Array(0);
  /** The matrices that the GPU has yet to get. There are none when `unsentEnd` is 0. */
  unsentStart = Infinity;
  unsentEnd = 0;
  readonly #rig: Rig;
  readonly #size: number;
  readonly #places = new Map<Entity, number>();
  readonly #vacant: number[] = [];
  #end = 0;

  constructor(rig: Rig) {
    this.#rig = rig;
    this.#size = matrixCount(rig);
    this.#write(this.#append(), rig.rest);
  }

  /** Returns the index of the pose's first matrix. */
  set(entity: Entity, pose: Float32Array): number {
    const first = this.#places.get(entity) ?? this.#vacant.pop() ?? this.#append();
    this.#places.set(entity, first);
    this.#write(first, pose);
    return first;
  }

  delete(entity: Entity): void {
    const first = this.#places.get(entity);
    if (first === undefined) return;
    this.#places.delete(entity);
    this.#vacant.push(first);
  }

  noteSent(): void {
    this.unsentStart = Infinity;
    this.unsentEnd = 0;
  }

  #append(): number {
    const first = this.#end;
    this.#end += this.#size;
    const rows = Math.max(1, Math.ceil(this.#end / ROW));
    if (rows * ROW * MATRIX > this.data.length) {
      const larger = new Float32Array(2 ** Math.ceil(Math.log2(rows)) * ROW * MATRIX);
      larger.set(this.data);
      this.data = larger;
    }
    return first;
  }

  #write(first: number, pose: Float32Array): void {
    writeMatrices(this.#rig, pose, this.data, first * MATRIX);
    this.unsentStart = Math.min(this.unsentStart, first);
    this.unsentEnd = Math.max(this.unsentEnd, first + this.#size);
  }
}

/** A table's copy on the GPU. */
export class PoseTexture {
  readonly #gl: WebGL2RenderingContext;
  readonly #table: PoseTable;
  #texture: WebGLTexture | null = null;
  #rows = 0;

  constructor(gl: WebGL2RenderingContext, table: PoseTable) {
    this.#gl = gl;
    this.#table = table;
  }

  /** Sends what has changed, and gives the texture. */
  current(): WebGLTexture {
    const table = this.#table;
    const rows = table.data.length / MATRIX / ROW;
    if (rows !== this.#rows) {
      this.destroy();
      this.#rows = rows;
      this.#texture = createDataTexture(this.#gl, this.#gl.RGBA32F, ROW * TEXELS, rows);
      this.#send(0, rows * ROW);
    } else if (table.unsentEnd > 0) {
      this.#send(table.unsentStart, table.unsentEnd);
    }
    return this.#texture!;
  }

  destroy(): void {
    this.#gl.deleteTexture(this.#texture);
  }

  /** Sends a part of one row, or else whole rows. */
  #send(start: number, end: number): void {
    const gl = this.#gl;
    const row = Math.floor(start / ROW);
    const rows = Math.ceil(end / ROW) - row;
    const column = rows === 1 ? start % ROW : 0;
    const columns = rows === 1 ? end - start : ROW;
    const { data } = this.#table;
    const first = (row * ROW + column) * MATRIX;
    gl.bindTexture(gl.TEXTURE_2D, this.#texture);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, column * TEXELS, row, columns * TEXELS, rows, gl.RGBA, gl.FLOAT, data, first);
    this.#table.noteSent();
  }
}
