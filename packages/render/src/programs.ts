import { type Dispose, GableError, type Owner, Registry } from '@gable/core';
import { type ProgramInfo, createProgramInfoFromProgram } from 'twgl.js';
import type { Material, ShaderFunction } from './api.ts';
import { PRELUDE, SKY, SURFACE, fragmentMain } from './glsl.ts';

type Slot = 'visibility' | 'colour';

interface Contribution {
  readonly plugin: string;
  readonly slot: Slot;
  readonly glsl: string;
  readonly uniforms: (() => object | undefined) | undefined;
}

/** `#line` numbers plugins' sources 1 and the engine's 0, which is how the compiler's messages tell them apart. */
const own = (glsl: string) => `\n#line 1 1\n${glsl}\n#line 1 0\n`;

function explain(log: string): string {
  const [, source, line, message] = /(\d+):(\d+): *(.*)/.exec(log) ?? [];
  return message ? `${source === '1' ? `line ${line}: ` : ''}${message}` : log.trim();
}

/** Throws the compiler's message. twgl's own would only log it. */
export function compile(gl: WebGL2RenderingContext, vertex: string, fragment: string): ProgramInfo {
  const program = gl.createProgram();
  const shaders = [vertex, fragment].map((source, index) => {
    const shader = gl.createShader(index === 0 ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER)!;
    gl.shaderSource(shader, PRELUDE + source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    return shader;
  });
  gl.linkProgram(program);
  const linked = gl.getProgramParameter(program, gl.LINK_STATUS) as boolean;
  const log = linked
    ? ''
    : [...shaders.map((shader) => gl.getShaderInfoLog(shader)), gl.getProgramInfoLog(program)].join('');
  for (const shader of shaders) gl.deleteShader(shader);
  if (linked) return createProgramInfoFromProgram(gl, program);
  gl.deleteProgram(program);
  throw new GableError(explain(log));
}

const PROBE: Material = {
  source: {
    vertex: 'void main() { gl_Position = vec4(0.0); }',
    fragment: 'Surface surface() { return Surface(gable.eye, gable.sun, gable.eye, 1.0, 1.0, 0.0, VOXEL); }',
  },
};

/** Builds each material's programs with the slots' functions, and again when those come or go. */
export class Programs {
  /** This frame's values of the slots' uniforms. */
  uniforms: object[] = [];
  readonly #gl: WebGL2RenderingContext;
  readonly #complain: (text: string) => void;
  readonly #slots = new Registry<Contribution>(() => this.clear());
  readonly #dropped = new WeakSet<Contribution | Material>();
  readonly #owners = new WeakMap<Material, string>();
  readonly #built = new Map<Material, (ProgramInfo | undefined)[]>();

  constructor(gl: WebGL2RenderingContext, complain: (text: string) => void) {
    this.#gl = gl;
    this.#complain = complain;
  }

  contribute(owner: Owner, slot: Slot, { glsl, uniforms }: ShaderFunction): Dispose {
    return this.#slots.add(owner, {
      plugin: owner.id,
      slot,
      glsl,
      uniforms: uniforms && owner.guard('uniforms', uniforms),
    });
  }

  material(owner: Owner, source: Material['source']): Material {
    const material = { source };
    this.#owners.set(material, owner.id);
    owner.onDispose(() => this.#forget(material));
    return material;
  }

  beginFrame(): void {
    this.uniforms.length = 0;
    for (const { uniforms } of this.#slots.items) this.uniforms.push(uniforms?.() ?? {});
  }

  get(material: Material, shadow: boolean): ProgramInfo | undefined {
    const known = this.#built.get(material)?.[+shadow];
    if (known || this.#dropped.has(material) || this.#gl.isContextLost()) return known;
    const live = this.#slots.items.filter((one) => !this.#dropped.has(one));
    try {
      const program = this.#compile(material, shadow, live);
      this.#built.set(material, Object.assign(this.#built.get(material) ?? [], { [+shadow]: program }));
      return program;
    } catch (error) {
      if (this.#gl.isContextLost()) return undefined;
      this.#blame(material, shadow, live, error as Error);
      return this.get(material, shadow);
    }
  }

  clear(): void {
    for (const material of this.#built.keys()) this.#forget(material);
  }

  #forget(material: Material): void {
    for (const built of this.#built.get(material) ?? []) if (built) this.#gl.deleteProgram(built.program);
    this.#built.delete(material);
  }

  /** Adds one part at a time, and drops the first with which it fails. */
  #blame(material: Material, shadow: boolean, live: readonly Contribution[], whole: Error): void {
    const failure = (tried: Material, count: number) => {
      try {
        return void this.#gl.deleteProgram(this.#compile(tried, shadow, live.slice(0, count)).program);
      } catch (error) {
        return error as Error;
      }
    };
    const drop = (part: Contribution | Material, plugin: string | undefined, what: string, { message }: Error) => {
      this.#dropped.add(part);
      this.#complain(`The ${what} of plugin "${plugin}" does not compile, and is left out: ${message}`);
    };
    const alone = failure(material, 0);
    for (const tried of alone ? [] : [PROBE, material]) {
      for (const [index, one] of live.entries()) {
        const error = failure(tried, index + 1);
        if (error) return drop(one, one.plugin, `${one.slot} function`, error);
      }
    }
    drop(material, this.#owners.get(material), 'material', alone ?? whole);
  }

  #compile({ source }: Material, shadow: boolean, all: readonly Contribution[]): ProgramInfo {
    const parts = all
      .map((one, index) => ({ ...one, name: `gable_${one.slot}${index}` }))
      .filter(({ slot }) => !shadow || slot === 'visibility');
    const names = (slot: Slot) => parts.filter((part) => part.slot === slot).map(({ name }) => name);
    const functions = parts.map(({ slot, name, glsl }) =>
      own(glsl.replace(new RegExp(`(?<![.\\w])${slot}(?=\\s*\\()`, 'g'), name)),
    );
    const head = `const bool SHADOW_PASS = ${shadow};\n`;
    const fragment =
      head +
      SURFACE +
      SKY +
      own(source.fragment) +
      functions.join('') +
      fragmentMain(shadow, names('visibility'), names('colour'));
    return compile(this.#gl, head + own(source.vertex), fragment);
  }
}
