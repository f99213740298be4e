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

/** The ball that a shadow map was drawn for, and where the sun stood. */
interface Coverage {
  readonly sun: Vec3;
  readonly centre: Vec3;
  readonly radius: number;
}

/** Whether a map that was drawn earlier is still close enough to the wanted ball to be used for another frame. */
function stillCovers(drawn: Coverage | undefined, centre: Vec3, radius: number): boolean {
  return drawn?.radius === radius && length(add(drawn.centre, centre, -1)) < radius / 8;
}

/** Decides what each shadow map covers, and when it is drawn: the nearest every frame, and the others in turn. */
export class Cascades {
  readonly #gl: WebGL2RenderingContext;
  readonly #maps: ShadowMaps;
  readonly #lens = new Lens();
  /** What each map was last drawn with. */
  #drawn: Coverage[] = [];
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
    // The shaders need a texture even when there are no shadows, so one texel is kept.
    const remade = count > 0 ? this.#maps.fit(size, count) : this.#maps.fit(1, 1);
    if (remade) this.#drawn = [];
    uniforms.row('sun', sun, count);
    if (count === 0) {
      uniforms.row('shadowTexels', ZERO, 0);
      return;
    }

    // Cascades are balls round the thing of interest, in a few sizes, so that neither turning nor zooming makes them swim.
    const seen = Math.max(12, (view.orthographicHeight || view.focusDistance) * (count === 1 ? 2 : 1));
    const nearestRadius = 2 ** (Math.ceil(Math.log2(seen) * 2) / 2);
    const radiusOf = (cascade: number) => nearestRadius * GROWTH ** cascade;
    const centre = add(view.position, forward, view.focusDistance);
    const inTurn = 1 + (this.#frames % Math.max(1, count - 1));
    this.#frames++;
    const texelSizes = vec((cascade) => (radiusOf(cascade) * 2) / size);
    uniforms.row('shadowTexels', texelSizes, 1 / size);
    gl.enable(gl.POLYGON_OFFSET_FILL);
    gl.polygonOffset(1, 2);
    for (let cascade = 0; cascade < count; cascade++) {
      const radius = radiusOf(cascade);
      const waits = cascade > 0 && cascade !== inTurn && stillCovers(this.#drawn[cascade], centre, radius);
      if (!waits) this.#drawn[cascade] = { sun, centre, radius };
      const shown = this.#drawn[cascade]!;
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
