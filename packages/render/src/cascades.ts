import { type Vec3, type View, ZERO, add, length, normalize, vec } from '@gable/core';
import type { FrameUniforms } from './frame-uniforms.ts';
import { Lens } from './lens.ts';
import { ShadowMaps } from './shadow-maps.ts';

/** Each cascade covers this many times the width of the one before. */
const GROWTH = 3;

export interface Sunlight {
  readonly sun: Vec3;
  /** Texels along a map's side, and how many maps there are. */
  readonly size: number;
  readonly count: number;
}

/** Decides what each shadow map covers, and when it is drawn: the nearest every frame, and the others in turn. */
export class Cascades {
  readonly #gl: WebGL2RenderingContext;
  readonly #maps: ShadowMaps;
  readonly #lens = new Lens();
  /** What each map was last drawn with. */
  #drawn: { sun: Vec3; centre: Vec3; radius: number }[] = [];
  #frames = 0;

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
    this.#maps = new ShadowMaps(gl);
  }

  get texture(): WebGLTexture | undefined {
    return this.#maps.texture;
  }

  draw(
    light: Sunlight,
    view: View,
    forward: Vec3,
    origin: Vec3,
    uniforms: FrameUniforms,
    pass: (lens: Lens) => void,
  ): void {
    const gl = this.#gl;
    const { size } = light;
    const sun = normalize(light.sun);
    const count = sun[1] > 0 ? light.count : 0;
    if (this.#maps.fit(count ? size : 1, count || 1)) this.#drawn = [];
    uniforms.row('sun', sun, count);
    if (count === 0) return uniforms.row('shadowTexels', ZERO, 0);

    // Cascades are balls round the thing of interest, in a few sizes, so that neither turning nor zooming makes them swim.
    const seen = Math.max(12, (view.orthographicHeight || view.focusDistance) * (count === 1 ? 2 : 1));
    const radiusOf = (cascade: number) => 2 ** (Math.ceil(Math.log2(seen) * 2) / 2) * GROWTH ** cascade;
    const centre = add(view.position, forward, view.focusDistance);
    const turn = 1 + (this.#frames++ % Math.max(1, count - 1));
    uniforms.row(
      'shadowTexels',
      vec((cascade) => (radiusOf(cascade) * 2) / size),
      1 / size,
    );
    gl.enable(gl.POLYGON_OFFSET_FILL);
    gl.polygonOffset(1, 2);
    for (let cascade = 0; cascade < count; cascade++) {
      const [old, radius] = [this.#drawn[cascade], radiusOf(cascade)];
      const waits =
        cascade > 0 && cascade !== turn && old?.radius === radius && length(add(old.centre, centre, -1)) < radius / 8;
      const shown = waits ? old : (this.#drawn[cascade] = { sun, centre, radius });
      this.#lens.shine(shown.sun, shown.centre, radius, size, origin);
      uniforms.matrix(1 + cascade, this.#lens.matrix);
      if (waits) continue;
      this.#maps.drawInto(cascade);
      pass(this.#lens);
    }
    gl.disable(gl.POLYGON_OFFSET_FILL);
  }

  destroy(): void {
    this.#maps.destroy();
  }
}
