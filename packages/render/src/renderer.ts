import {
  type Entity,
  type Frame,
  Hooks,
  type MainContext,
  type Owner,
  Registry,
  type Vec3,
  ZERO,
  add,
  cellAt,
} from '@gable/core';
import type { Material, Pass, Render, Uniforms } from './api.ts';
import { drawBodies } from './bodies.ts';
import { Cascades } from './cascades.ts';
import type contract from './contract.ts';
import { FrameUniforms } from './frame-uniforms.ts';
import { createGizmoDrawer } from './gizmo-drawer.ts';
import { GizmoList } from './gizmos.ts';
import { GpuTimers } from './gpu-timers.ts';
import { Lens } from './lens.ts';
import { Programs } from './programs.ts';
import type { Quality } from './quality.ts';
import { Resources } from './resources.ts';
import { paintSilhouettes } from './silhouettes.ts';
import { createSky } from './sky.ts';
import { setChanged } from './uniform-cache.ts';

const ALL_FACES = 63;
/** Back faces are the caps. They are drawn this many cells round a cut, so a longer way through solid rock shows what is beyond. */
const CAP_REACH = 96;
const SILHOUETTE_OPACITY = 0.72;
const skip = () => {};

/** Draws a frame: shadow maps, opaque things, the sky, transparent things, silhouettes, gizmos. It is also the `Pass` that is under way. */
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
  readonly #silhouettes = new Hooks<[], string | null>('silhouettes');
  readonly #silhouetteDraws = new Hooks<[Pass]>('draw call');
  readonly #replacers = new Registry<(entity: Entity) => boolean>();
  readonly #camera = new Lens();

  readonly #quality: Quality;
  readonly #fit: (ratio: number) => void;
  readonly #gatherBodies: (origin: Vec3) => void;
  readonly #own;
  #lens = this.#camera;
  #bothSides = false;
  #offset = ZERO;
  #drawCalls = 0;
  #loading = true;

  constructor(
    ctx: MainContext<typeof contract>,
    gl: WebGL2RenderingContext,
    quality: Quality,
    fit: (ratio: number) => void,
  ) {
    this.gl = gl;
    this.#ctx = ctx;
    this.#quality = quality;
    this.#fit = fit;
    this.#resources = new Resources(gl);
    this.#programs = new Programs(gl, (text) => ctx.notify({ level: 'error', text }));
    ctx.onDispose(() => this.#programs.clear());
    this.#own = this.#resources.add(
      ctx,
      () => ({
        uniforms: new FrameUniforms(gl),
        shadows: new Cascades(gl),
        timers: new GpuTimers(gl),
        gizmos: createGizmoDrawer(gl),
        sky: createSky(gl),
      }),
      (_, parts) => Object.values(parts).forEach((part) => part.destroy()),
    );
    const loaded = () => {
      this.#loading = false;
    };
    ctx.ready.then(loaded).catch(() => {});
    this.#gatherBodies = drawBodies(ctx as unknown as MainContext, this.apiFor(ctx), this.#replacers);
  }

  apiFor(owner: Owner): Render {
    return {
      visibility: (shader) => this.#programs.contribute(owner, 'visibility', shader),
      colour: (shader) => this.#programs.contribute(owner, 'colour', shader),
      caps: (colour) => this.#caps.add(owner, colour),
      echo: (offset) => this.#echoes.add(owner, offset),
      silhouettes: (colour) => this.#silhouettes.add(owner, colour),
      // It is asked about every entity, which is too often to time.
      replaces: (draws) =>
        this.#replacers.add(owner, (entity) => {
          try {
            return draws(entity);
          } catch (error) {
            owner.fail('replaces', error);
            return false;
          }
        }),
      material: (source) => this.#programs.material(owner, source),
      draw: (draw) => this.#draws.add(owner, draw),
      drawSilhouettes: (draw) => this.#silhouetteDraws.add(owner, draw),
      resource: (create, destroy) => this.#resources.add(owner, create, destroy),
      gizmos: this.gizmos,
      detail: () => this.#quality.detail,
      viewDistance: () => this.#quality.viewDistance,
    };
  }

  contextLost(): void {
    this.#programs.clear();
    this.#resources.lose();
  }

  get sight(): number {
    const lensAloneDecides = this.#offset === ZERO && !this.#bothSides && !this.#programs.cut;
    return lensAloneDecides ? this.#lens.revision : NaN;
  }

  sees(x0: number, y0: number, z0: number, x1: number, y1: number, z1: number): boolean {
    const offset = this.#offset;
    if (offset === ZERO) return this.#lens.sees(x0, y0, z0, x1, y1, z1);
    const [x, y, z] = offset;
    return this.#lens.sees(x0 + x, y0 + y, z0 + z, x1 + x, y1 + y, z1 + z);
  }

  faces(x0: number, y0: number, z0: number, x1: number, y1: number, z1: number): number {
    if (!this.#bothSides) return this.#lens.faces(x0, y0, z0, x1, y1, z1);
    if (!this.#programs.cut) return ALL_FACES;
    const reach = this.kind === 'shadow' ? 0 : CAP_REACH;
    const capped = this.cuts(x0 - reach, y0 - reach, z0 - reach, x1 + reach, y1 + reach, z1 + reach);
    return capped ? ALL_FACES : this.#lens.faces(x0, y0, z0, x1, y1, z1);
  }

  cuts(x0: number, y0: number, z0: number, x1: number, y1: number, z1: number): boolean {
    const { cut } = this.#programs;
    if (!cut) return false;
    // In the echo, the functions decide what shows at all.
    if (this.#offset !== ZERO) return true;
    const { min, max } = cut;
    return x0 <= max[0] && x1 >= min[0] && y0 <= max[1] && y1 >= min[1] && z0 <= max[2] && z1 >= min[2];
  }

  use(material: Material, uniforms?: Uniforms, whole = false): boolean {
    const shadow = this.kind === 'shadow';
    const program = this.#programs.get(material, shadow, whole);
    if (!program) return false;
    this.gl.useProgram(program.program);
    this.gl.bindVertexArray(null);
    program.uniformSetters.gableShadows?.(shadow ? null : this.#own().shadows.texture);
    for (const values of this.#programs.uniforms) setChanged(program, values);
    if (uniforms) setChanged(program, uniforms);
    this.#drawCalls++;
    return true;
  }

  draw(frame: Frame): void {
    const { gl } = this;
    const { options, view, counter } = this.#ctx;
    const { uniforms, shadows, timers, sky, gizmos } = this.#own();
    // Behind the loading screen, drawing would only take time from the loading. The shaders are built meanwhile.
    if (this.#loading && this.#ctx.notices.tasks.length > 0) {
      this.#programs.beginFrame(options.shadows);
      return;
    }
    const mark = options.gpuTimers ? timers.mark : skip;
    const { detail, ratio, viewDistance } = this.#quality;
    this.#fit(ratio);
    const { drawingBufferWidth: width, drawingBufferHeight: height } = gl;
    const caps = this.#caps.first();
    const capped = Boolean(caps);
    view.aspect = width / height;
    this.origin = cellAt(view.position);
    this.#drawCalls = 0;
    this.#camera.look(view, this.origin, viewDistance);
    this.#programs.beginFrame(options.shadows, this.#loading);
    this.#gatherBodies(this.origin);
    timers.collect(counter);

    this.#describeFrame(frame, width, height, ratio, caps);

    gl.enable(gl.DEPTH_TEST);
    gl.depthFunc(gl.LEQUAL);
    gl.depthMask(true);
    gl.disable(gl.BLEND);
    mark('shadows');
    const { shadowSize, cascades } = detail;
    const light = { sun: options.sun, size: shadowSize, count: options.shadows ? cascades : 0 };
    shadows.draw(light, view, this.#camera.forward, this.origin, uniforms, (lens) =>
      this.#pass('shadow', lens, capped),
    );

    mark('opaque');
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.viewport(0, 0, width, height);
    gl.clear(gl.DEPTH_BUFFER_BIT | gl.STENCIL_BUFFER_BIT);
    this.#pass('opaque', this.#camera, capped);
    this.#drawEcho();

    mark('sky');
    gl.depthMask(false);
    gl.useProgram(sky.finish().program);
    gl.bindVertexArray(null);
    gl.drawArrays(gl.TRIANGLES, 0, 3);

    mark('transparent');
    gl.enable(gl.BLEND);
    gl.blendFuncSeparate(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE);
    this.#pass('transparent', this.#camera, false);
    this.#drawSilhouettes();
    gl.disable(gl.CULL_FACE);
    if (!this.gizmos.empty) {
      const corners = this.gizmos.relativeTo(this.origin);
      gizmos.draw(corners, this.gizmos.fresh);
    }
    mark();
    counter('draws', this.#drawCalls);
  }

  /** Fills in the uniforms that hold for every pass of this frame. */
  #describeFrame(frame: Frame, width: number, height: number, ratio: number, caps: string | null | undefined): void {
    const { options, view } = this.#ctx;
    const { uniforms } = this.#own();
    const parallel = view.orthographicHeight > 0;
    // In perspective, this is the height of the picture at a distance of one cell.
    const heightInCells = parallel ? view.orthographicHeight : 2 * Math.tan(view.fov / 2);
    uniforms.weather(options, this.#quality.viewDistance);
    uniforms.row('origin', this.origin, frame.time % 3600);
    uniforms.row('eye', add(view.position, this.origin, -1), parallel ? 1 : 0);
    uniforms.row('forward', this.#camera.forward, heightInCells / height);
    uniforms.row('capColour', caps ?? '#000000', view.focusDistance);
    uniforms.row('resolution', [width, height, ratio], caps ? 1 : 0);
    uniforms.row('offset', ZERO, 0);
    uniforms.row('silhouetteColour', ZERO, 0);
  }

  #drawSilhouettes(): void {
    const colour = this.#silhouettes.first();
    if (!colour) return;
    const { uniforms } = this.#own();
    uniforms.row('silhouetteColour', colour, SILHOUETTE_OPACITY);
    uniforms.upload();
    this.kind = 'opaque';
    paintSilhouettes(this.gl, () => this.#silhouetteDraws.call(this));
  }

  #drawEcho(): void {
    const offset = this.#echoes.first();
    if (!offset) return;
    const { uniforms } = this.#own();
    this.#offset = offset;
    uniforms.row('offset', offset, 1);
    this.#pass('opaque', this.#camera, true);
    this.#offset = ZERO;
    uniforms.row('offset', ZERO, 0);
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
