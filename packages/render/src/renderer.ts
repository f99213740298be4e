import { type Box, type Frame, Hooks, type MainContext, type Owner, type Vec3, ZERO, add, cellAt } from '@gable/core';
import type { Render } from './api.ts';
import { drawBodies } from './bodies.ts';
import type contract from './contract.ts';
import { CurrentPass } from './current-pass.ts';
import { Drawers, EVERYWHERE, type Share } from './drawers.ts';
import { FrameUniforms } from './frame-uniforms.ts';
import { createGizmoDrawer } from './gizmo-drawer.ts';
import { GizmoList } from './gizmos.ts';
import { GpuTimers } from './gpu-timers.ts';
import { drawInstances } from './instances/draw.ts';
import { Lens } from './lens.ts';
import { ZeroAttribute } from './no-attributes.ts';
import type { Pass } from './pass.ts';
import { Picture } from './picture.ts';
import { Programs } from './programs.ts';
import { ProvokingVertex } from './provoking-vertex.ts';
import type { Quality } from './quality.ts';
import { Replacers } from './replacers.ts';
import { Resources } from './resources.ts';
import { Screen } from './screen.ts';
import { Cascades } from './shadows/cascades.ts';
import { paintSilhouettes } from './silhouettes.ts';
import { createSky } from './sky.ts';

const SILHOUETTE_OPACITY = 0.72;
const skip = () => {};

/** Draws a frame: shadow maps, opaque things, the sky, transparent things, silhouettes, gizmos. */
export class Renderer {
  readonly gl: WebGL2RenderingContext;
  readonly gizmos = new GizmoList();
  readonly #ctx: MainContext<typeof contract>;
  readonly #programs: Programs;
  readonly #resources: Resources;
  readonly #drawers = new Drawers(() => this.#shadowChanged());
  readonly #caps = new Hooks<[], string | null>('caps');
  readonly #echoes = new Hooks<[], Vec3 | null>('echo');
  readonly #silhouettes = new Hooks<[], string | null>('silhouettes');
  readonly #silhouetteDraws = new Hooks<[Pass]>('draw call');
  readonly #replacers: Replacers;
  readonly #camera = new Lens();
  readonly #pass: CurrentPass;
  readonly #quality: Quality;
  readonly #fit: (ratio: number) => void;
  readonly #screen: Screen;
  readonly #canvasHas: WebGLContextAttributes;
  readonly #own;
  /** There are none before the first frame. */
  #shadows: Cascades | undefined;
  /** Whether this frame draws caps, and whether the kept shadows were cast by back faces too. */
  #capped = false;
  #shadowsCapped = false;
  #loading = true;
  #isReady = false;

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
    this.#screen = new Screen(gl);
    ctx.onDispose(() => this.#screen.dispose());
    this.#canvasHas = gl.getContextAttributes() ?? {};
    this.#resources = new Resources(gl);
    this.#programs = new Programs(gl, (text) => ctx.notify({ level: 'error', text }), this.#shadowChanged);
    this.#replacers = new Replacers((component) => ctx.changes(component));
    ctx.onDispose(() => this.#programs.clear());
    this.#own = this.#resources.add(
      ctx,
      () => this.#createParts(),
      (_, parts) => Object.values(parts).forEach((part) => part.destroy()),
    );
    this.#pass = new CurrentPass(gl, this.#programs, this.#own);
    const loaded = () => {
      this.#loading = false;
    };
    const begun = () => {
      this.#isReady = true;
    };
    ctx.shown.then(loaded).catch(() => {});
    ctx.ready.then(begun).catch(() => {});
    drawBodies(ctx as unknown as MainContext, this.apiFor(ctx), this.#replacers);
  }

  #shadowChanged = (region: Box = EVERYWHERE): void => this.#shadows?.changed(region);

  apiFor(owner: Owner): Render {
    const instanceParts = { drawers: this.#drawers, resources: this.#resources, shadowChanged: this.#shadowChanged };
    return {
      visibility: (shader) => this.#programs.contribute(owner, 'visibility', shader),
      colour: (shader) => this.#programs.contribute(owner, 'colour', shader),
      caps: (colour) => this.#caps.add(owner, colour),
      echo: (offset) => this.#echoes.add(owner, offset),
      silhouettes: (colour) => this.#silhouettes.add(owner, colour),
      replaces: (draws, dependsOn) => this.#replacers.add(owner, draws, dependsOn),
      instances: (update) => drawInstances(owner, instanceParts, update),
      material: (source) => this.#programs.material(owner, source),
      draw: (draw) => this.#drawers.addMoving(owner, draw),
      drawStill: (draw) => this.#drawers.addStill(owner, draw),
      shadowChanged: this.#shadowChanged,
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

  draw(frame: Frame): void {
    const { gl } = this;
    const { options, view, counter } = this.#ctx;
    const { zero, timers, sky, gizmos } = this.#own();
    const pass = this.#pass;
    // Behind the loading screen, drawing would only take time from the loading. The shaders are built meanwhile.
    if (this.#loading && this.#ctx.notices.tasks.some(({ holds }) => holds)) {
      this.#programs.beginFrame(options.shadows);
      return;
    }
    const mark = options.gpuTimers ? timers.mark : skip;
    const { ratio, viewDistance } = this.#quality;
    this.#fit(ratio);
    const { drawingBufferWidth: width, drawingBufferHeight: height } = gl;
    const caps = this.#caps.first();
    this.#capped = Boolean(caps);
    view.aspect = width / height;
    pass.origin = cellAt(view.position);
    pass.uses = 0;
    this.#camera.look(view, pass.origin, viewDistance);
    const isAboutToPlay = !this.#isReady && this.#ctx.notices.tasks.length === 0;
    this.#programs.beginFrame(options.shadows, this.#loading || isAboutToPlay);
    this.#drawers.prepare();
    timers.collect(counter);

    this.#describeFrame(frame, width, height, ratio, caps);

    gl.enable(gl.DEPTH_TEST);
    gl.depthFunc(gl.LEQUAL);
    gl.depthMask(true);
    gl.disable(gl.BLEND);
    // The browser clears the canvas before a frame's first draw, even one into a shadow map. If ours comes first, they are one.
    // The colours are not cleared, since the sky fills whatever else leaves empty.
    mark('clear');
    this.#beginPicture(width, height);
    gl.clear(gl.DEPTH_BUFFER_BIT | gl.STENCIL_BUFFER_BIT);

    mark('shadows');
    this.#drawShadows();

    mark('opaque');
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.viewport(0, 0, width, height);
    this.#drawPass('opaque', this.#camera, this.#capped, 'all');
    this.#drawEcho();

    mark('sky');
    gl.depthMask(false);
    gl.useProgram(sky.finish().program);
    zero.bind();
    gl.drawArrays(gl.TRIANGLES, 0, 3);

    mark('transparent');
    gl.enable(gl.BLEND);
    gl.blendFuncSeparate(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE);
    this.#drawPass('transparent', this.#camera, false, 'all');
    this.#drawSilhouettes();
    gl.disable(gl.CULL_FACE);
    if (!this.gizmos.empty) {
      const corners = this.gizmos.relativeTo(pass.origin);
      gizmos.draw(corners, this.gizmos.fresh);
    }
    gl.bindVertexArray(null);
    this.#screen.end();
    mark();
    counter('draws', pass.uses);
  }

  #beginPicture(width: number, height: number): void {
    const { isSmooth } = this.#quality;
    const { antialias, depth } = this.#canvasHas;
    const canvasWillDo = depth && (antialias || !isSmooth);
    const picture = canvasWillDo ? undefined : this.#own().picture;
    this.#screen.begin(picture);
    picture?.fit(width, height, isSmooth);
  }

  /** Fills in the uniforms that hold for every pass of this frame. */
  #describeFrame(frame: Frame, width: number, height: number, ratio: number, caps: string | null | undefined): void {
    const { options, view } = this.#ctx;
    const { uniforms } = this.#own();
    const { origin } = this.#pass;
    const parallel = view.orthographicHeight > 0;
    // In perspective, this is the height of the picture at a distance of one cell.
    const heightInCells = parallel ? view.orthographicHeight : 2 * Math.tan(view.fov / 2);
    uniforms.weather(options, this.#quality.viewDistance);
    uniforms.row('origin', origin, frame.time % 3600);
    uniforms.row('eye', add(view.position, origin, -1), parallel ? 1 : 0);
    uniforms.row('forward', this.#camera.forward, heightInCells / height);
    uniforms.row('capColour', caps ?? '#000000', view.focusDistance);
    uniforms.row('resolution', [width, height, ratio], caps ? 1 : 0);
    uniforms.row('offset', ZERO, 0);
    uniforms.row('silhouetteColour', ZERO, 0);
  }

  #createParts() {
    const { gl } = this;
    const uniforms = new FrameUniforms(gl);
    const zero = new ZeroAttribute(gl);
    const casters = {
      movingRegions: () => this.#drawers.movingRegions(),
      draw: (lens: Lens, share: Share) => this.#castShadows(lens, share),
      bindNoAttributes: () => zero.bind(),
    };
    this.#shadows = new Cascades(gl, uniforms, casters);
    return {
      uniforms,
      zero,
      picture: new Picture(gl),
      shadows: this.#shadows,
      provoking: new ProvokingVertex(gl),
      timers: new GpuTimers(gl),
      gizmos: createGizmoDrawer(gl),
      sky: createSky(gl),
    };
  }

  #drawShadows(): void {
    const { options, view, counter } = this.#ctx;
    const { shadows } = this.#own();
    const { shadowSize: size, cascades } = this.#quality.detail;
    const count = options.shadows ? cascades : 0;
    const capped = this.#capped && this.#programs.cuts.shadows !== null;
    if (capped !== this.#shadowsCapped) shadows.changed(EVERYWHERE);
    this.#shadowsCapped = capped;
    shadows.draw({ sun: options.sun, size, count, view, forward: this.#camera.forward, origin: this.#pass.origin });
    counter('shadow tiles', shadows.tilesDrawn);
  }

  #castShadows(lens: Lens, share: Share): void {
    // Caps that hide nothing from the sun come and go as the camera turns, and must not change what is kept.
    const bothSides = share === 'still' ? this.#shadowsCapped : this.#capped;
    this.#drawPass('shadow', lens, bothSides, share);
  }

  #drawSilhouettes(): void {
    const colour = this.#silhouettes.first();
    if (!colour) return;
    const { uniforms } = this.#own();
    uniforms.row('silhouetteColour', colour, SILHOUETTE_OPACITY);
    uniforms.upload();
    this.#pass.kind = 'opaque';
    paintSilhouettes(this.gl, this.#drawPlayer);
  }

  #drawPlayer = (): void => {
    this.#drawers.drawPlayer(this.#pass);
    this.#pass.restore();
    this.#silhouetteDraws.call(this.#pass);
  };

  #drawEcho(): void {
    const offset = this.#echoes.first();
    if (!offset) return;
    const { uniforms } = this.#own();
    this.#pass.offset = offset;
    uniforms.row('offset', offset, 1);
    this.#drawPass('opaque', this.#camera, true, 'all');
    this.#pass.offset = ZERO;
    uniforms.row('offset', ZERO, 0);
    uniforms.upload();
  }

  #drawPass(kind: Pass['kind'], lens: Lens, bothSides: boolean, share: Share): void {
    const pass = this.#pass;
    const { uniforms } = this.#own();
    pass.begin(kind, lens, bothSides);
    if (kind !== 'transparent') {
      uniforms.matrix(lens.matrix);
      uniforms.upload();
    }
    this.#drawers.draw(pass, share, pass.restore);
  }
}
