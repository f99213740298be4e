import { type View, viewAxes } from '@gable/core';
import { type Pass, type Render, createDataTexture } from '@gable/render';
import { CLEAR_CUBES, FLOATS, PER_ROW, type Pool, SOLID_CUBES, SPRITES } from './pool.ts';
import { CUBE_VERTICES, MATERIAL, SPRITE_VERTICES, TIME_WRAP } from './shader.ts';

const TEXELS_A_ROW = (PER_ROW * FLOATS) / 4;
const GROUPS_BY_PASS = { shadow: [], opaque: [SOLID_CUBES], transparent: [CLEAR_CUBES, SPRITES] };

/** A pool's copy on the GPU. */
class PoolTextures {
  data: WebGLTexture | null = null;
  list: WebGLTexture | null = null;
  readonly #gl: WebGL2RenderingContext;
  #pool: Pool | undefined;
  #revision = -1;

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
  }

  /** Sends the rows in which particles were born, and the list if it has changed. */
  update(pool: Pool): void {
    const gl = this.#gl;
    const { dirtyRows } = pool;
    if (pool !== this.#pool) {
      this.destroy();
      this.data = createDataTexture(gl, gl.RGBA32F, TEXELS_A_ROW, dirtyRows.length);
      this.list = createDataTexture(gl, gl.R32UI, PER_ROW, dirtyRows.length);
      this.#pool = pool;
      this.#revision = -1;
      dirtyRows.fill(1);
    }
    pool.list();
    if (pool.revision === this.#revision) return;
    this.#revision = pool.revision;

    gl.bindTexture(gl.TEXTURE_2D, this.data);
    for (let row = dirtyRows.indexOf(1); row >= 0; row = dirtyRows.indexOf(1, row + 1)) {
      gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, row, TEXELS_A_ROW, 1, gl.RGBA, gl.FLOAT, pool.data, row * PER_ROW * FLOATS);
    }
    dirtyRows.fill(0);
    const rows = Math.ceil(pool.count / PER_ROW);
    gl.bindTexture(gl.TEXTURE_2D, this.list);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, PER_ROW, rows, gl.RED_INTEGER, gl.UNSIGNED_INT, pool.listed, 0);
  }

  destroy(): void {
    this.#gl.deleteTexture(this.data);
    this.#gl.deleteTexture(this.list);
  }
}

/** Draws all particles in at most three calls. */
export function drawParticles(render: Render, view: View, now: () => { pool: Pool | undefined; time: number }): void {
  const material = render.material(MATERIAL);
  const textures = render.resource(
    (gl) => new PoolTextures(gl),
    (_, made) => made.destroy(),
  );

  function drawGroup(pass: Pass, pool: Pool, group: number, time: number): void {
    const count = pool.counts[group]!;
    if (count === 0) return;
    const vertices = group === SPRITES ? SPRITE_VERTICES : CUBE_VERTICES;
    const uniforms = {
      particleData: textures().data,
      particleList: textures().list,
      particleFirst: pool.startOf(group),
      particleVertices: vertices,
      particleTime: time % TIME_WRAP,
      particleRight: viewAxes(view).right,
    };
    if (pass.use(material, uniforms)) pass.gl.drawArrays(pass.gl.TRIANGLES, 0, count * vertices);
  }

  // Particles cast no shadow, so they must not count as moving, which would have the shadow maps copied in each frame.
  render.drawStill((pass) => {
    const { pool, time } = now();
    if (pass.kind === 'shadow' || !pool || pool.count === 0) return;
    textures().update(pool);
    for (const group of GROUPS_BY_PASS[pass.kind]) drawGroup(pass, pool, group, time);
  });
}
