import { type Box, type Dispose, type Owner, Registry } from '@gable/core';
import type { ProgramInfo } from 'twgl.js';
import type { ShaderFunction } from './api.ts';
import { Compiling, own } from './compile.ts';
import { Cuts, type Cutter } from './cuts.ts';
import { EVERYWHERE } from './drawers.ts';
import { SKY, SURFACE, fragmentMain } from './glsl.ts';
import type { Material } from './material.ts';
import { NO_ATTRIBUTES } from './no-attributes.ts';

type Slot = 'visibility' | 'colour';

interface Contribution extends Cutter {
  readonly plugin: string;
  readonly slot: Slot;
  readonly glsl: string;
  readonly uniforms: (() => object | undefined) | undefined;
}

/** A material has a program for each combination of these bits. Only those with `CUT` call the visibility functions. */
const SHADOW = 1;
const CUT = 2;
/** Seconds after which a program is taken to be built, in a browser that does not say. */
const SURELY_BUILT = 0.25;

/** The plainest material. A slot's function that fails to compile with it is at fault by itself. */
const PROBE: Material = {
  source: {
    vertex: 'void main() { gl_Position = vec4(0.0); }',
    fragment: 'Surface surface() { return Surface(gable.eye, gable.sun, gable.eye, 1.0, 1.0, 0.0, VOXEL); }',
  },
};

/** Builds each material's programs with the slots' functions, and again when those come or go. */
export class Programs {
  /** This frame's values of the slots' uniforms. */
  readonly uniforms: object[] = [];
  readonly cuts: Cuts;

  readonly #gl: WebGL2RenderingContext;
  readonly #complain: (text: string) => void;
  readonly #shadowChanged: (region: Box) => void;
  readonly #slots = new Registry<Contribution>(() => this.clear());
  /** The visibility functions among them. */
  #cutters: readonly Contribution[] = [];
  readonly #dropped = new WeakSet<Contribution | Material>();
  readonly #owners = new Map<Material, string>();
  readonly #built = new Map<Material, (Compiling | undefined)[]>();
  /** The kinds of program that every material has finished, a bit each. */
  #prepared = 0;

  constructor(gl: WebGL2RenderingContext, complain: (text: string) => void, shadowChanged: (region: Box) => void) {
    this.#gl = gl;
    this.#complain = complain;
    this.#shadowChanged = shadowChanged;
    this.cuts = new Cuts(shadowChanged);
  }

  contribute(owner: Owner, slot: Slot, { glsl, uniforms, bounds, shadowBounds }: ShaderFunction): Dispose {
    const bounded = slot === 'visibility' && bounds;
    return this.#slots.add(owner, {
      plugin: owner.id,
      slot,
      glsl,
      uniforms: uniforms && owner.guard('uniforms', uniforms),
      bounds: bounded ? owner.guard('uniforms', bounds) : undefined,
      shadowBounds: shadowBounds && owner.guard('uniforms', shadowBounds),
    });
  }

  material(owner: Owner, source: Material['source']): Material {
    const material = { source };
    this.#owners.set(material, owner.id);
    this.#prepared = 0;
    owner.onDispose(() => {
      this.#owners.delete(material);
      this.#forget(material);
    });
    return material;
  }

  /** With `now`, it waits for every program. That is for the last frame before the world shows, and the last before play. */
  beginFrame(shadows: boolean, now = false): void {
    const { items } = this.#slots;
    this.cuts.update(this.#cutters);
    this.uniforms.length = 0;
    for (const { uniforms, bounds } of items) {
      // While nothing is cut, no program calls a visibility function.
      if (bounds && !this.cuts.all) continue;
      const values = uniforms?.();
      if (values) this.uniforms.push(values);
    }
    const wanted = wantedKinds(shadows, this.#cutters.length > 0);
    this.#prepare(wanted & ~this.#prepared, now);
    if (!now) return;
    while ((wanted & ~this.#prepared) !== 0 && !this.#gl.isContextLost()) this.#prepare(wanted & ~this.#prepared, true);
  }

  get(material: Material, shadow: boolean, cut: boolean): ProgramInfo | undefined {
    let kind = shadow ? SHADOW : 0;
    if (cut) kind |= CUT;
    return this.#finish(material, kind);
  }

  clear(): void {
    for (const material of this.#built.keys()) this.#forget(material);
    this.#prepared = 0;
    this.#cutters = this.#slots.items.filter(isVisibility);
    this.#shadowChanged(EVERYWHERE);
  }

  /** Starts them all at once, also those that are not needed yet, so that none is built in the frame that needs it. It takes in one a frame. */
  #prepare(kinds: number, now: boolean): void {
    if (kinds === 0) return;
    let next: { material: Material; kind: number; program: Compiling } | undefined;
    for (const material of this.#owners.keys()) {
      if (this.#dropped.has(material)) continue;
      for (let kind = 0; kind <= (SHADOW | CUT); kind++) {
        if ((kinds & bitOf(kind)) === 0) continue;
        const program = this.#begin(material, kind);
        if (!program.finished) next ??= { material, kind, program };
      }
    }
    if (!next) this.#prepared |= kinds;
    else if (now || next.program.due || next.program.age > SURELY_BUILT) this.#finish(next.material, next.kind);
  }

  #live = () => this.#slots.items.filter((one) => !this.#dropped.has(one));

  #begin(material: Material, kind: number): Compiling {
    let built = this.#built.get(material);
    if (!built) {
      built = [];
      this.#built.set(material, built);
    }
    built[kind] ??= this.#compile(material, kind, this.#live());
    return built[kind];
  }

  #finish(material: Material, kind: number): ProgramInfo | undefined {
    if (this.#dropped.has(material)) return undefined;
    try {
      return this.#begin(material, kind).finish();
    } catch (error) {
      if (this.#gl.isContextLost()) return undefined;
      this.#blame(material, kind, this.#live(), error as Error);
      this.clear();
      return this.#finish(material, kind);
    }
  }

  #forget(material: Material): void {
    for (const built of this.#built.get(material) ?? []) built?.destroy();
    this.#built.delete(material);
  }

  /** Adds one part at a time, and drops the first with which it fails. */
  #blame(material: Material, kind: number, live: readonly Contribution[], whole: Error): void {
    const failure = (tried: Material, count: number) => {
      const program = this.#compile(tried, kind, live.slice(0, count));
      try {
        program.finish();
        return undefined;
      } catch (error) {
        return error as Error;
      } finally {
        program.destroy();
      }
    };
    const drop = (part: Contribution | Material, plugin: string | undefined, what: string, { message }: Error) => {
      this.#dropped.add(part);
      this.#complain(`The ${what} of plugin "${plugin}" does not compile, and is left out: ${message}`);
    };
    const alone = failure(material, 0);
    if (alone) {
      drop(material, this.#owners.get(material), 'material', alone);
      return;
    }
    for (const tried of [PROBE, material]) {
      for (const [index, one] of live.entries()) {
        const error = failure(tried, index + 1);
        if (!error) continue;
        drop(one, one.plugin, `${one.slot} function`, error);
        return;
      }
    }
    drop(material, this.#owners.get(material), 'material', whole);
  }

  #compile({ source }: Material, kind: number, all: readonly Contribution[]): Compiling {
    const shadow = (kind & SHADOW) !== 0;
    const parts = all
      .map((one, index) => ({ ...one, name: `gable_${one.slot}${index}` }))
      .filter(({ slot }) => !shadow || slot === 'visibility');
    const names = (slot: Slot) => parts.filter((part) => part.slot === slot).map(({ name }) => name);
    // Every plugin names its function after the slot, so each is given a name of its own.
    const functions = parts.map(({ slot, name, glsl }) =>
      own(glsl.replace(new RegExp(`(?<![.\\w])${slot}(?=\\s*\\()`, 'g'), name)),
    );
    const head = `const bool SHADOW_PASS = ${shadow}, GABLE_CUT = ${(kind & CUT) !== 0};\n`;
    const fragment =
      head +
      SURFACE +
      SKY +
      own(source.fragment) +
      functions.join('') +
      fragmentMain(shadow, kind & CUT ? names('visibility') : [], names('colour'));
    const vertex = source.noAttributes
      ? NO_ATTRIBUTES + own(source.vertex.replaceAll('gl_VertexID', 'vertexIndex()'))
      : own(source.vertex);
    return new Compiling(this.#gl, head + vertex, fragment);
  }
}

/** A set of kinds of program is a number with this bit for each. */
const bitOf = (kind: number) => 1 << kind;

function wantedKinds(shadows: boolean, cuts: boolean): number {
  let kinds = bitOf(0);
  if (shadows) kinds |= bitOf(SHADOW);
  if (cuts) kinds |= bitOf(CUT);
  if (shadows && cuts) kinds |= bitOf(SHADOW | CUT);
  return kinds;
}

const isVisibility = ({ slot }: Contribution) => slot === 'visibility';
