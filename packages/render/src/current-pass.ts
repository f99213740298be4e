import { type Box, type Vec3, ZERO } from '@gable/core';
import { Lens } from './lens.ts';
import type { Material, Uniforms } from './material.ts';
import type { ZeroAttribute } from './no-attributes.ts';
import type { Pass } from './pass.ts';
import type { Programs } from './programs.ts';
import type { ProvokingVertex } from './provoking-vertex.ts';
import { setChanged } from './uniform-cache.ts';

const ALL_FACES = 63;
/** Back faces are the caps. They are drawn this many cells round a cut, so a longer way through solid rock shows what is beyond. */
const CAP_REACH = 96;

/** The renderer's GL objects that a material needs. */
interface PassParts {
  readonly shadows: { readonly texture: WebGLTexture | undefined };
  readonly zero: ZeroAttribute;
  readonly provoking: ProvokingVertex;
}

/** The pass that is under way, as plugins are handed it. */
export class CurrentPass implements Pass {
  kind: Pass['kind'] = 'opaque';
  origin: Vec3 = ZERO;
  /** How far the echo moves the scene. */
  offset = ZERO;
  /** How often a material has been used in this frame. */
  uses = 0;
  readonly gl: WebGL2RenderingContext;
  readonly #programs: Programs;
  readonly #parts: () => PassParts;
  #lens = new Lens();
  #bothSides = false;
  /** Where the visibility functions may hide anything in this pass. */
  #cut: Box | null = null;

  constructor(gl: WebGL2RenderingContext, programs: Programs, parts: () => PassParts) {
    this.gl = gl;
    this.#programs = programs;
    this.#parts = parts;
  }

  begin(kind: Pass['kind'], lens: Lens, bothSides: boolean): void {
    const { gl } = this;
    const { cuts } = this.#programs;
    this.kind = kind;
    this.#lens = lens;
    this.#bothSides = bothSides;
    this.#cut = kind === 'shadow' ? cuts.shadows : cuts.all;
    gl.bindVertexArray(null);
    if (bothSides) gl.disable(gl.CULL_FACE);
    else gl.enable(gl.CULL_FACE);
  }

  /** The next plugin may draw with a program of its own, so it gets WebGL's own rules, and none of our vertex arrays. */
  restore = (): void => {
    this.#parts().provoking.choose(false);
    this.gl.bindVertexArray(null);
  };

  get sight(): number {
    const lensAloneDecides = this.offset === ZERO && !this.#bothSides && !this.#cut;
    return lensAloneDecides ? this.#lens.revision : NaN;
  }

  sees(x0: number, y0: number, z0: number, x1: number, y1: number, z1: number): boolean {
    const { offset } = this;
    if (offset === ZERO) return this.#lens.sees(x0, y0, z0, x1, y1, z1);
    const [x, y, z] = offset;
    return this.#lens.sees(x0 + x, y0 + y, z0 + z, x1 + x, y1 + y, z1 + z);
  }

  faces(x0: number, y0: number, z0: number, x1: number, y1: number, z1: number): number {
    if (!this.#bothSides) return this.#lens.faces(x0, y0, z0, x1, y1, z1);
    if (!this.#programs.cuts.all) return ALL_FACES;
    const reach = this.kind === 'shadow' ? 0 : CAP_REACH;
    const capped = this.cuts(x0 - reach, y0 - reach, z0 - reach, x1 + reach, y1 + reach, z1 + reach);
    return capped ? ALL_FACES : this.#lens.faces(x0, y0, z0, x1, y1, z1);
  }

  cuts(x0: number, y0: number, z0: number, x1: number, y1: number, z1: number): boolean {
    const cut = this.#cut;
    if (!cut) return false;
    // In the echo, the functions decide what shows at all.
    if (this.offset !== ZERO) return true;
    const { min, max } = cut;
    return x0 <= max[0] && x1 >= min[0] && y0 <= max[1] && y1 >= min[1] && z0 <= max[2] && z1 >= min[2];
  }

  use(material: Material, uniforms?: Uniforms, whole = false): boolean {
    const { gl } = this;
    const shadow = this.kind === 'shadow';
    const program = this.#programs.get(material, shadow, this.#cut !== null && !whole);
    if (!program) return false;
    const { shadows, zero, provoking } = this.#parts();
    const { noAttributes, sameFlats } = material.source;
    gl.useProgram(program.program);
    if (noAttributes) zero.bind();
    else gl.bindVertexArray(null);
    provoking.choose(sameFlats === true);
    program.uniformSetters.gableShadows?.(shadow ? null : shadows.texture);
    for (const values of this.#programs.uniforms) setChanged(program, values);
    if (uniforms) setChanged(program, uniforms);
    this.uses++;
    return true;
  }
}
