import type { OptionsOf, Vec3 } from '@gable/core';
import type contract from './contract.ts';
import { linear } from './gl.ts';
import { MOST_CASCADES } from './glsl.ts';

/** The rows of the block `Gable` that follow its matrices. Each is a vec3 and a float. */
const ROWS = [
  'origin',
  'eye',
  'forward',
  'sun',
  'sunColour',
  'skyColour',
  'horizonColour',
  'capColour',
  'shadowTexels',
  'offset',
  'resolution',
  'silhouetteColour',
] as const;
const FIRST_ROW = 16 * (1 + MOST_CASCADES);
const FIRST_LIMITS = FIRST_ROW + ROWS.length * 4;
const SHADOW_TEXEL = FIRST_LIMITS + MOST_CASCADES * 4;
const PLACES = new Map(ROWS.map((name, row) => [name, FIRST_ROW + row * 4]));

/** The uniform block that every program shares. */
export class FrameUniforms {
  readonly #data = new Float32Array(SHADOW_TEXEL + 4);
  readonly #gl: WebGL2RenderingContext;
  readonly #buffer: WebGLBuffer;
  readonly #colours = new Map<string, Vec3>();

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
    this.#buffer = gl.createBuffer();
  }

  /** Sets the matrix of the pass. */
  matrix(matrix: Float32Array): void {
    this.#data.set(matrix);
  }

  /** `shiftX` and `shiftY` say how far the map's texture is shifted from its matrix's clip space. */
  shadowMap(cascade: number, matrix: Float32Array, limits: Vec3, shiftX: number, shiftY: number): void {
    const data = this.#data;
    const matrixAt = (1 + cascade) * 16;
    const limitsAt = FIRST_LIMITS + cascade * 4;
    data.set(matrix, matrixAt);
    data[matrixAt + 12]! += shiftX;
    data[matrixAt + 13]! += shiftY;
    data[limitsAt] = limits[0] + shiftX;
    data[limitsAt + 1] = limits[1] + shiftY;
    data[limitsAt + 2] = limits[2];
  }

  /** Sets how many cells wide a texel is in the shadow map that is being drawn. */
  shadowTexel(cells: number): void {
    this.#data[SHADOW_TEXEL] = cells;
  }

  row(name: (typeof ROWS)[number], vector: Vec3 | string, scalar: number): void {
    const at = PLACES.get(name)!;
    const data = this.#data;
    const parts = typeof vector === 'string' ? this.#linear(vector) : vector;
    data[at] = parts[0];
    data[at + 1] = parts[1];
    data[at + 2] = parts[2];
    data[at + 3] = scalar;
  }

  weather(
    { sunColour, skyColour, horizonColour, exposure, clouds }: OptionsOf<typeof contract>,
    viewDistance: number,
  ): void {
    this.row('sunColour', sunColour, viewDistance);
    this.row('skyColour', skyColour, exposure);
    this.row('horizonColour', horizonColour, clouds);
  }

  upload(): void {
    const gl = this.#gl;
    gl.bindBufferBase(gl.UNIFORM_BUFFER, 0, this.#buffer);
    gl.bufferData(gl.UNIFORM_BUFFER, this.#data, gl.DYNAMIC_DRAW);
  }

  destroy(): void {
    this.#gl.deleteBuffer(this.#buffer);
  }

  #linear(colour: string): Vec3 {
    if (this.#colours.size > 64) this.#colours.clear();
    if (!this.#colours.has(colour)) this.#colours.set(colour, linear(colour));
    return this.#colours.get(colour)!;
  }
}
