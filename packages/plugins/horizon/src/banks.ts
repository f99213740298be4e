import { createDataTexture } from '@gable/render';
import { HEADER, PAGE, WIDTH } from './shader.ts';
import { BANK_ROWS, type Placed, QUADS_A_PAGE, type TileStore } from './store.ts';

/** The store's copy on the GPU: a texture for each bank. */
export class Banks {
  readonly textures: WebGLTexture[] = [];
  readonly #gl: WebGL2RenderingContext;
  readonly #row = new Uint32Array(WIDTH * 2);
  #isNew = true;

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
  }

  update(store: TileStore): void {
    const gl = this.#gl;
    const { textures } = this;
    while (textures.length > store.banks) gl.deleteTexture(textures.pop()!);
    while (textures.length < store.banks) textures.push(createDataTexture(gl, gl.RG32UI, WIDTH, BANK_ROWS));
    for (const placed of this.#isNew ? store.tiles.values() : store.fresh) this.#upload(placed);
    store.fresh.clear();
    this.#isNew = false;
  }

  destroy(): void {
    for (const texture of this.textures) this.#gl.deleteTexture(texture);
  }

  /** Pages that are neighbours in a row of the texture go in one call. */
  #upload({ x, z, bottom, level, quads, bank, pages }: Placed): void {
    const gl = this.#gl;
    const row = this.#row;
    let waiting = 0;
    gl.bindTexture(gl.TEXTURE_2D, this.textures[bank]!);
    for (const [index, page] of pages.entries()) {
      const start = waiting * PAGE * 2;
      row.set([x, z, bottom, level], start);
      row.set(quads.subarray(index * QUADS_A_PAGE * 2, (index + 1) * QUADS_A_PAGE * 2), start + HEADER * 2);
      waiting++;
      const end = (page + 1) * PAGE;
      if (pages[index + 1] === page + 1 && end % WIDTH !== 0) continue;
      const texels = waiting * PAGE;
      const first = end - texels;
      gl.texSubImage2D(
        gl.TEXTURE_2D,
        0,
        first % WIDTH,
        Math.floor(first / WIDTH),
        texels,
        1,
        gl.RG_INTEGER,
        gl.UNSIGNED_INT,
        row,
      );
      waiting = 0;
    }
  }
}
