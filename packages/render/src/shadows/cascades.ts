import { type Box, type Vec3, type View, ZERO, add, normalize, sameVec, vec } from '@gable/core';
import type { Share } from '../drawers.ts';
import type { FrameUniforms } from '../frame-uniforms.ts';
import { Lens } from '../lens.ts';
import { Cascade, type Piece, WHOLE_MAP } from './cascade.ts';
import { ShadowMaps } from './maps.ts';
import { COVERED_TILES, type Rectangle, TILES } from './tiles.ts';

/** Each cascade covers this many times the width of the one before. */
const GROWTH = 3;
/** The dither's pattern repeats after this many texels. A tile is a multiple of it, so that the pattern fits at its edges. */
const PATTERN = 8;
/** Each rectangle of stale tiles costs a pass, so beyond this many the one rectangle round them all is cheaper. */
const MOST_PASSES = 6;
/** A rectangle that is only copied costs one small draw. */
const MOST_COPIES = 24;
/**
 * A moving thing may reach beyond its radius, where no copy wipes its shadow off. So each update also copies half a row
 * of tiles, and this many go over a whole map.
 */
const WIPE_STEPS = TILES * 2;

/** What the shadows of one frame are drawn for. */
export interface Sunlight {
  readonly sun: Vec3;
  /** Texels along the square that a map covers, and how many maps there are. */
  readonly size: number;
  readonly count: number;
  readonly view: View;
  readonly forward: Vec3;
  readonly origin: Vec3;
}

/** What casts shadows. */
export interface Casters {
  movingRegions(): readonly Box[];
  draw(lens: Lens, share: Share): void;
  /** Binds the vertex array for a draw that has no attributes. */
  bindNoAttributes(): void;
}

interface Layer {
  readonly cascade: Cascade;
  /** It looks at the whole map, as of this revision of the cascade and this origin. */
  readonly lens: Lens;
  /** The whole map in up to four pieces, as of the same. Each gets a lens when a moving thing is first drawn into it. */
  quarters: (Piece & { lens?: Lens })[];
  revision: number;
  origin: Vec3;
  /** Whether anything was drawn into it in the last frame. */
  busy: boolean;
  /** Which half row is wiped next, and how many are left until all have been since a moving thing was drawn. */
  wipeStep: number;
  wipesLeft: number;
}

const createLayer = (): Layer => ({
  cascade: new Cascade(),
  lens: new Lens(),
  quarters: [],
  revision: -1,
  origin: ZERO,
  busy: false,
  wipeStep: 0,
  wipesLeft: 0,
});

/** Has the next half row of tiles copied. */
function wipe(layer: Layer): void {
  const row = layer.wipeStep >> 1;
  const half = Math.ceil(TILES / 2);
  const left = (layer.wipeStep & 1) * half;
  layer.cascade.unlike.add(left, row, left + half, row + 1);
  layer.wipeStep = (layer.wipeStep + 1) % WIPE_STEPS;
  layer.wipesLeft--;
}

/** Keeps the shadow maps up to date, and draws no more of them than has changed. */
export class Cascades {
  /** How many tiles had their still things drawn in this frame. */
  tilesDrawn = 0;
  readonly #gl: WebGL2RenderingContext;
  readonly #uniforms: FrameUniforms;
  readonly #casters: Casters;
  readonly #largestTile: number;
  readonly #pieceLens = new Lens();
  #maps: ShadowMaps | undefined;
  #layers: Layer[] = [];
  #frames = 0;

  constructor(gl: WebGL2RenderingContext, uniforms: FrameUniforms, casters: Casters) {
    this.#gl = gl;
    this.#uniforms = uniforms;
    this.#casters = casters;
    this.#largestTile = (gl.getParameter(gl.MAX_TEXTURE_SIZE) as number) / TILES;
  }

  get texture(): WebGLTexture | undefined {
    return this.#maps?.texture;
  }

  /** The still things in this region are no longer what was drawn. */
  changed(region: Box): void {
    for (const { cascade } of this.#layers) cascade.mark(region, cascade.stale);
  }

  draw({ sun: towardsSun, size, count: wanted, view, forward, origin }: Sunlight): void {
    const uniforms = this.#uniforms;
    const sun = normalize(towardsSun);
    const count = sun[1] > 0 ? wanted : 0;
    const { tile } = this.#fit(size, count);
    this.tilesDrawn = 0;
    uniforms.row('sun', sun, count);
    if (count === 0) return;

    // Cascades are balls round the thing of interest, in a few sizes, so that neither turning nor zooming makes them swim.
    const seen = Math.max(12, (view.orthographicHeight || view.focusDistance) * (count === 1 ? 2 : 1));
    const nearestRadius = 2 ** (Math.ceil(Math.log2(seen) * 2) / 2);
    const radiusOf = (index: number) => nearestRadius * GROWTH ** index;
    const centre = add(view.position, forward, view.focusDistance);
    const texelSizes = vec((index) => (radiusOf(index) * 2) / (tile * COVERED_TILES));
    uniforms.row('shadowTexels', texelSizes, 1 / (tile * TILES));

    const moving = this.#casters.movingRegions();
    const inTurn = 1 + (this.#frames % Math.max(1, count - 1));
    this.#frames++;
    for (let index = 0; index < count; index++) {
      const layer = this.#layers[index]!;
      const { cascade } = layer;
      const radius = radiusOf(index);
      // While things keep changing, the farther maps take turns.
      const waits = layer.busy && index > 0 && index !== inTurn && cascade.stillCovers(centre, radius);
      if (!waits) cascade.aim(sun, centre, radius);
      this.#describe(index, origin);
      uniforms.shadowTexel(texelSizes[index]!);
      layer.busy = !waits && this.#update(index, moving, origin);
    }
  }

  destroy(): void {
    this.#maps?.destroy();
  }

  #fit(size: number, count: number): ShadowMaps {
    const texels = Math.min(size / COVERED_TILES, this.#largestTile);
    const tile = Math.max(1, Math.floor(texels / PATTERN)) * PATTERN;
    if (this.#maps?.tile === tile && this.#maps.count === count) return this.#maps;
    this.#maps?.destroy();
    this.#maps = new ShadowMaps(this.#gl, tile, count);
    this.#layers = Array.from({ length: count }, createLayer);
    return this.#maps;
  }

  /** Tells the shaders where a map lies. */
  #describe(index: number, origin: Vec3): void {
    const layer = this.#layers[index]!;
    const { cascade, lens } = layer;
    if (layer.revision !== cascade.revision || !sameVec(layer.origin, origin)) {
      cascade.shine(lens, WHOLE_MAP, origin);
      layer.quarters = cascade.piecesOf(WHOLE_MAP);
      layer.revision = cascade.revision;
      layer.origin = origin;
    }
    const shiftX = (cascade.wrapColumn / TILES) * 2;
    const shiftY = (cascade.wrapRow / TILES) * 2;
    this.#uniforms.shadowMap(index, lens.matrix, cascade.limits, shiftX, shiftY);
  }

  /** Returns whether there was anything to do. */
  #update(index: number, moving: readonly Box[], origin: Vec3): boolean {
    const layer = this.#layers[index]!;
    const { cascade } = layer;
    const { stale, unlike } = cascade;
    if (layer.wipesLeft > 0) wipe(layer);
    if (!stale.isEmpty) {
      unlike.addSet(stale);
      this.#drawStill(index, origin);
    }
    const copies = !unlike.isEmpty;
    if (copies) this.#copy(index);
    // What moving things draw now is wiped off by the next update's copy.
    for (const region of moving) cascade.mark(region, unlike);
    if (unlike.isEmpty) return copies;
    layer.wipesLeft = WIPE_STEPS;
    this.#drawMoving(index, origin);
    return true;
  }

  #drawStill(index: number, origin: Vec3): void {
    const { cascade } = this.#layers[index]!;
    for (const rectangle of cascade.stale.take(MOST_PASSES)) {
      for (const { inWindow, inMap } of cascade.piecesOf(rectangle)) {
        this.#maps!.drawIntoKept(index, inMap);
        cascade.shine(this.#pieceLens, inWindow, origin);
        this.#cast(this.#pieceLens, 'still');
        this.tilesDrawn += (inMap.right - inMap.left) * (inMap.top - inMap.bottom);
      }
    }
  }

  #copy(index: number): void {
    const { cascade } = this.#layers[index]!;
    const rectangles: Rectangle[] = [];
    for (const rectangle of cascade.unlike.take(MOST_COPIES)) {
      for (const { inMap } of cascade.piecesOf(rectangle)) rectangles.push(inMap);
    }
    this.#casters.bindNoAttributes();
    this.#maps!.copy(index, rectangles);
  }

  #drawMoving(index: number, origin: Vec3): void {
    const { cascade, quarters } = this.#layers[index]!;
    for (const quarter of quarters) {
      if (!cascade.unlike.hasAnyOf(quarter.inWindow)) continue;
      if (!quarter.lens) {
        quarter.lens = new Lens();
        cascade.shine(quarter.lens, quarter.inWindow, origin);
      }
      this.#maps!.drawIntoShown(index, quarter.inMap);
      this.#cast(quarter.lens, 'moving');
    }
  }

  #cast(lens: Lens, share: Share): void {
    const gl = this.#gl;
    gl.enable(gl.POLYGON_OFFSET_FILL);
    gl.polygonOffset(1, 2);
    this.#casters.draw(lens, share);
    gl.disable(gl.POLYGON_OFFSET_FILL);
  }
}
