import {
  type Frame,
  Hooks,
  type MainContext,
  type Owner,
  type Vec3,
  ZERO,
  add,
  cellAt,
  normalize,
  vec,
} from '@gable/core';
import { setUniforms } from 'twgl.js';
import type { Material, Pass, Render, Uniforms } from './api.ts';
import { drawBodies } from './bodies.ts';
import { followSize } from './canvas.ts';
import type contract from './contract.ts';
import { FrameUniforms } from './frame-uniforms.ts';
import { GizmoList, createGizmoDrawer } from './gizmos.ts';
import { GpuTimers } from './gpu-timers.ts';
import { Lens } from './lens.ts';
import { Programs } from './programs.ts';
import { Resources } from './resources.ts';
import { ShadowMaps } from './shadow-maps.ts';
import { createSky } from './sky.ts';

const QUALITIES = {
  low: { shadowSize: 1024, cascades: 1, pixelRatio: 1 },
  medium: { shadowSize: 1536, cascades: 2, pixelRatio: 1.5 },
  high: { shadowSize: 2048, cascades: 3, pixelRatio: 2 },
};
/** Each cascade covers this many times the width of the one before. */
const CASCADE_GROWTH = 3;
const ALL_FACES = 63;

/** Draws a frame: shadow maps, opaque things, the sky, transparent things, gizmos. It is also the `Pass` that is under way. */
export class Renderer implements Pass {
  kind: Pass['kind'] = 'opaque';
  origin: Vec3 = ZERO;
  readonly gl: WebGL2RenderingContext;
  readonly gizmos = new GizmoList();
  readonly #ctx: MainContext<typeof contract>;
  readonly #programs: Programs;
  readonly #resources: Resources;
  readonly #draws = new Hooks<[Pass]>('draw call');
  readonly #caps = new Hooks<[], string | null>('caps');
  readonly #echoes = new Hooks<[], Vec3 | null>('echo');
  readonly #camera = new Lens();
  readonly #light = new Lens();
  readonly #fit: (highestRatio: number) => number;
  readonly #gatherBodies: (origin: Vec3) => void;
  readonly #own;
  #lens = this.#camera;
  #bothSides = false;
  #offset = ZERO;
  #drawCalls = 0;

  constructor(ctx: MainContext<typeof contract>, gl: WebGL2RenderingContext, canvas: HTMLCanvasElement) {
    this.gl = gl;
    this.#ctx = ctx;
    this.#fit = followSize(ctx, canvas);
    this.#resources = new Resources(gl);
    this.#programs = new Programs(gl, (text) => ctx.notify({ level: 'error', text }));
    ctx.onDispose(() => this.#programs.clear());
    this.#own = this.#resources.add(
      ctx,
      () => ({
        uniforms: new FrameUniforms(gl),
        shadows: new ShadowMaps(gl),
        timers: new GpuTimers(gl),
        gizmos: createGizmoDrawer(gl),
        sky: createSky(gl),
      }),
      (_, { sky, ...parts }) => {
        gl.deleteProgram(sky.program);
        for (const part of Object.values(parts)) part.destroy();
      },
    );
    this.#gatherBodies = drawBodies(ctx as unknown as MainContext, this.apiFor(ctx));
  }

  apiFor(owner: Owner): Render {
    return {
      visibility: (shader) => this.#programs.contribute(owner, 'visibility', shader),
      colour: (shader) => this.#programs.contribute(owner, 'colour', shader),
      caps: (colour) => this.#caps.add(owner, colour),
      echo: (offset) => this.#echoes.add(owner, offset),
      material: (source) => this.#programs.material(owner, source),
      draw: (draw) => this.#draws.add(owner, draw),
      resource: (create, destroy) => this.#resources.add(owner, create, destroy),
      gizmos: this.gizmos,
    };
  }

  contextLost(): void {
    this.#programs.clear();
    this.#resources.lose();
  }

  sees(x0: number, y0: number, z0: number, x1: number, y1: number, z1: number): boolean {
    const [x, y, z] = this.#offset;
    return this.#lens.sees(x0 + x, y0 + y, z0 + z, x1 + x, y1 + y, z1 + z);
  }

  faces(x0: number, y0: number, z0: number, x1: number, y1: number, z1: number): number {
    return this.#bothSides ? ALL_FACES : this.#lens.faces(x0, y0, z0, x1, y1, z1);
  }

  use(material: Material, uniforms?: Uniforms): boolean {
    const shadow = this.kind === 'shadow';
    const program = this.#programs.get(material, shadow);
    if (!program) return false;
    this.gl.useProgram(program.program);
    this.gl.bindVertexArray(null);
    program.uniformSetters.gableShadows?.(shadow ? null : this.#own().shadows.texture);
    for (const values of this.#programs.uniforms) setUniforms(program, values);
    if (uniforms) setUniforms(program, uniforms);
    this.#drawCalls++;
    return true;
  }

  draw(frame: Frame): void {
    const { gl } = this;
    const { options, view, counter } = this.#ctx;
    const { uniforms, timers, sky, gizmos } = this.#own();
    const mark = (name?: string) => timers.mark(options.gpuTimers ? name : undefined);
    const ratio = this.#fit(QUALITIES[options.quality].pixelRatio);
    const { drawingBufferWidth: width, drawingBufferHeight: height } = gl;
    const caps = this.#caps.first();
    const parallel = view.orthographicHeight > 0;
    view.aspect = width / height;
    this.origin = cellAt(view.position);
    this.#drawCalls = 0;
    this.#camera.look(view, this.origin, options.viewDistance);
    this.#programs.beginFrame();
    this.#gatherBodies(this.origin);
    timers.collect((name, milliseconds) => counter(`GPU ms, ${name}`, milliseconds));

    uniforms.weather(options);
    uniforms.row('origin', this.origin, frame.time % 3600);
    uniforms.row('eye', add(view.position, this.origin, -1), +parallel);
    uniforms.row(
      'forward',
      this.#camera.forward,
      (parallel ? view.orthographicHeight : 2 * Math.tan(view.fov / 2)) / height,
    );
    uniforms.row('capColour', caps ?? '#000000', view.focusDistance);
    uniforms.row('resolution', [width, height, ratio], caps ? 1 : 0);
    uniforms.row('offset', ZERO, 0);

    gl.enable(gl.DEPTH_TEST);
    gl.depthFunc(gl.LEQUAL);
    gl.depthMask(true);
    gl.disable(gl.BLEND);
    mark('shadows');
    this.#drawShadows(!!caps);

    mark('opaque');
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.viewport(0, 0, width, height);
    gl.clear(gl.DEPTH_BUFFER_BIT);
    this.#pass('opaque', this.#camera, !!caps);
    this.#drawEcho();

    mark('sky');
    gl.depthMask(false);
    gl.useProgram(sky.program);
    gl.bindVertexArray(null);
    gl.drawArrays(gl.TRIANGLES, 0, 3);

    mark('transparent');
    gl.enable(gl.BLEND);
    gl.blendFuncSeparate(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE);
    this.#pass('transparent', this.#camera, false);
    const corners = this.gizmos.relativeTo(this.origin);
    gl.disable(gl.CULL_FACE);
    if (corners.length > 0) gizmos.draw(corners);
    mark();
    counter('draws', this.#drawCalls);
  }

  #drawShadows(bothSides: boolean): void {
    const { gl } = this;
    const { options, view } = this.#ctx;
    const { uniforms, shadows } = this.#own();
    const { shadowSize, cascades } = QUALITIES[options.quality];
    const sun = normalize(options.sun);
    const count = options.shadows && sun[1] > 0 ? cascades : 0;
    shadows.fit(count ? shadowSize : 1, count || 1);
    // Cascades are balls round the thing of interest, in a few sizes, so that neither turning nor zooming makes them swim.
    const seen = Math.max(12, (view.orthographicHeight || view.focusDistance) * (count === 1 ? 2 : 1));
    const radius = (cascade: number) => 2 ** (Math.ceil(Math.log2(seen) * 2) / 2) * CASCADE_GROWTH ** cascade;
    const centre = add(view.position, this.#camera.forward, view.focusDistance);
    uniforms.row('sun', sun, count);
    uniforms.row(
      'shadowTexels',
      vec((cascade) => (radius(cascade) * 2) / shadowSize),
      1 / shadowSize,
    );
    gl.enable(gl.POLYGON_OFFSET_FILL);
    gl.polygonOffset(1, 2);
    for (let cascade = 0; cascade < count; cascade++) {
      this.#light.shine(sun, centre, radius(cascade), shadowSize, this.origin);
      uniforms.matrix(1 + cascade, this.#light.matrix);
      shadows.drawInto(cascade);
      this.#pass('shadow', this.#light, bothSides);
    }
    gl.disable(gl.POLYGON_OFFSET_FILL);
  }

  #drawEcho(): void {
    const offset = this.#echoes.first();
    if (!offset) return;
    const { uniforms } = this.#own();
    uniforms.row('offset', (this.#offset = offset), 1);
    this.#pass('opaque', this.#camera, true);
    uniforms.row('offset', (this.#offset = ZERO), 0);
    uniforms.upload();
  }

  #pass(kind: Pass['kind'], lens: Lens, bothSides: boolean): void {
    const { gl } = this;
    const { uniforms } = this.#own();
    this.kind = kind;
    this.#lens = lens;
    this.#bothSides = bothSides;
    if (bothSides) gl.disable(gl.CULL_FACE);
    else gl.enable(gl.CULL_FACE);
    if (kind !== 'transparent') {
      uniforms.matrix(0, lens.matrix);
      uniforms.upload();
    }
    this.#draws.call(this);
  }
}
