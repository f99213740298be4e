// Finds what newer declarations have lost or changed of a release's.
//
// Asking the compiler whether one version is assignable to the other would not do. It misses a lost optional member or
// parameter, and it refuses an interface that has gained a member wherever that interface is also a parameter. So the
// two are walked side by side, and each type is judged by the way that its values go: `out` of the engine to a program,
// or `in` from a program. Inside `Partial<…>` the way is `partial`, which is `in` for an object that may gain members.
import {
  bare,
  bodyOf,
  casesOf,
  expanded,
  isFunction,
  literalOf,
  parametersOf,
  referenceIn,
  shapeOf,
  typesOfValue,
  within,
} from './types.mjs';

const OPPOSITE = { in: 'out', out: 'in', partial: 'out' };
/** The kinds of port whose payload a program sends. */
const SENDING = ['command', 'input', 'request'];
/** Fields of a syntax node that say where or how it was spelt. */
const SPELLING = ['start', 'end', 'raw', 'label'];

const is = (type, keyword) => bare(type).node.type === `TS${keyword}Keyword`;
const hasMethods = ({ members }) => [...members.values()].some(({ types }) => isFunction(bare(types[0])));
/** A case of a union like `'box'` or `{ type: 'box', … }`. */
const isVariant = (type) => typeof literalOf(type) === 'string' || shapeOf(type) !== undefined;

/** A sentence for each thing in `released` that a program can no longer use in `current`. Both are `Declarations`. */
export function breaksBetween(released, current) {
  return [...new Set(new Comparison().ofPackages(released, current))];
}

/** Each method takes the old thing, the new one and the path to name in a message, and returns a list of breaks. */
class Comparison {
  /** Pairs of declarations that are yet to be compared, and the old ones that have been, for each way. */
  #waiting = { out: [], in: [], partial: [], exported: [] };
  #done = { out: new Map(), in: new Map(), partial: new Map() };
  /** Pairs of nodes that are being compared further up, which is how a recursive type ends. */
  #underWay = [];

  ofPackages(released, current) {
    const breaks = [];
    for (const specifier of Object.keys(released.entries)) {
      const now = current.moduleOf(specifier);
      if (now) breaks.push(...this.#modules(released.moduleOf(specifier), now, specifier));
      else breaks.push(`${specifier} can no longer be imported.`);
    }
    // What goes out comes first, since `#declarations` has to know whether the engine makes a type's values.
    for (;;) {
      const waiting = this.#waiting;
      const next = waiting.out.pop() ?? waiting.in.pop() ?? waiting.partial.pop() ?? waiting.exported.pop();
      if (!next) return breaks;
      breaks.push(...this.#declarations(next.old, next.now, next.way));
    }
  }

  #modules(old, now, path) {
    const breaks = [];
    for (const name of old.exportedNames()) {
      for (const space of ['type', 'value']) {
        const before = old.exported(name, space);
        const after = now.exported(name, space);
        if (before && !after) breaks.push(`${path} no longer exports ${name}.`);
        if (before && after) breaks.push(...this.#exports(before, after, space, `${path} ${name}`));
      }
    }
    return breaks;
  }

  #exports(old, now, space, path) {
    if (old.module && now.module) return this.#modules(old.module, now.module, path);
    if (!old.nodes || !now.nodes) return old.foreign && old.foreign === now.foreign ? [] : [`${path} has changed.`];
    const isClass = old.nodes[0].type === 'ClassDeclaration';
    if (space === 'value' && !isClass) return this.#overloads(typesOfValue(old), typesOfValue(now), 'out', path);
    const way = isClass ? 'out' : 'exported';
    this.#waiting[way].push({ old, now, way });
    return [];
  }

  #declarations(old, now, reachedAs) {
    const [oldNode] = old.nodes;
    const [newNode] = now.nodes;
    const wasCompared = (way) => this.#done[way].get(oldNode)?.includes(newNode);
    // A type that is only exported, and that no signature uses, is taken as one that programs read.
    if (reachedAs === 'exported' && wasCompared('in')) return [];
    const way = reachedAs === 'exported' ? 'out' : reachedAs;
    if (wasCompared(way)) return [];

    const { scopes, breaks } = this.#typeParameters(
      { node: oldNode, scope: old.scope },
      { node: newNode, scope: now.scope },
      old.name,
    );
    const before = bodyOf(old.nodes, scopes.old);
    const shape = shapeOf(before);
    // A program hands back an object with methods that the engine gave it, such as a context. It never makes one.
    if (way !== 'out' && wasCompared('out') && shape && hasMethods(shape)) return [];
    this.#done[way].set(oldNode, [...(this.#done[way].get(oldNode) ?? []), newNode]);
    return [...breaks, ...this.#types(before, bodyOf(now.nodes, scopes.now), way, old.name)];
  }

  /** Also gives the two scopes, in which type parameters at the same place mean the same, whatever they are called. */
  #typeParameters(old, now, path) {
    const before = parametersOf(old.node);
    const after = parametersOf(now.node);
    const scopes = { old: old.scope, now: now.scope };
    if (after.length < before.length) return { scopes, breaks: [`${path} has lost a type parameter.`] };

    const breaks = [];
    for (const [index, parameter] of after.entries()) {
      const { name } = parameter.name;
      const earlier = before[index];
      const inOld = (node) => ({ node, scope: scopes.old });
      const inNew = (node) => ({ node, scope: scopes.now });
      if (!parameter.default && (!earlier || earlier.default)) breaks.push(`${path}<${name}> needs a default.`);
      if (!earlier) {
        if (parameter.default) scopes.now = scopes.now.with(name, { argument: inNew(parameter.default) });
        continue;
      }
      const open = { parameter: Symbol(name) };
      scopes.old = scopes.old.with(earlier.name.name, open);
      scopes.now = scopes.now.with(name, open);
      const limit = earlier.constraint ?? { type: 'TSUnknownKeyword' };
      if (parameter.constraint)
        breaks.push(...this.#types(inOld(limit), inNew(parameter.constraint), 'in', `${path}<${name}>`));
      if (earlier.default && parameter.default)
        breaks.push(...this.#types(inOld(earlier.default), inNew(parameter.default), 'out', `${path}<${name}>`));
    }
    return { scopes, breaks };
  }

  #types(oldWritten, newWritten, way, path, optional = false) {
    const old = bare(oldWritten);
    const now = bare(newWritten);
    if (way !== 'out' && is(now, 'Unknown')) return [];
    if (this.#underWay.some((pair) => pair.old === old.node && pair.now === now.node)) return [];
    this.#underWay.push({ old: old.node, now: now.node });
    const breaks = this.#bareTypes(old, now, way, path, optional);
    this.#underWay.pop();
    return breaks;
  }

  #bareTypes(old, now, way, path, optional) {
    const before = referenceIn(old);
    const after = referenceIn(now);
    if (before?.nodes && after?.nodes && before.name === after.name) {
      this.#waiting[way].push({ old: before, now: after, way });
      return this.#arguments(before, after, way, path);
    }
    if (casesOf(old).length > 1 || casesOf(now).length > 1) return this.#unions(old, now, way, path, optional);
    if (before?.nodes) return this.#types(expanded(before), now, way, path);
    if (after?.nodes) return this.#types(old, expanded(after), way, path);

    const oldShape = shapeOf(old);
    const newShape = shapeOf(now);
    if (oldShape && newShape) return this.#objects(oldShape, newShape, way, path);
    if (isFunction(old) && isFunction(now)) return this.#functions(old, now, way, path);
    if (!before || !after) return this.#syntax(old, now, way, path);
    const same = before.foreign === after.foreign && before.parameter === after.parameter;
    const inner = way === 'in' && before.foreign === 'Partial' ? 'partial' : way;
    return same ? this.#arguments(before, after, inner, path) : [`${path} has another type.`];
  }

  #arguments(old, now, way, path) {
    const defaultIn = ({ nodes, scope }, index) => {
      const node = nodes && parametersOf(nodes[0])[index]?.default;
      return node ? { node, scope } : undefined;
    };
    const isSent = old.name === 'Port' && old.given.length > 1 && SENDING.includes(literalOf(old.given[0]));
    const breaks = [];
    for (let index = 0; index < Math.max(old.given.length, now.given.length); index++) {
      const before = old.given[index] ?? defaultIn(old, index);
      const after = now.given[index] ?? defaultIn(now, index);
      // A plugin that had no service may gain one.
      if (!before || (old.name === 'Contract' && is(before, 'Undefined'))) continue;
      if (after) breaks.push(...this.#types(before, after, isSent && index === 1 ? 'in' : way, path));
      else breaks.push(`${path} has another type.`);
    }
    return breaks;
  }

  /** No case may go. One may be added where programs give the value, and to a list of variants such as the shapes. */
  #unions(old, now, way, path, optional) {
    const casesIn = (type) => casesOf(type).filter((one) => !optional || !is(one, 'Undefined'));
    const before = casesIn(old);
    const after = casesIn(now);
    const breaks = before.flatMap((one) => this.#closest(one, after, way, path));
    const mayGrow = way !== 'out' || (before.length > 1 && after.every(isVariant));
    if (after.length > before.length && !mayGrow)
      breaks.push(`${path} may now be of a type that it could not be before.`);
    return breaks;
  }

  #overloads(old, now, way, path, optional) {
    if (old.length === 1 && now.length === 1) return this.#types(old[0], now[0], way, path, optional);
    return old.flatMap((one) => this.#closest(one, now, way, path));
  }

  /** The breaks of whichever candidate has the fewest. */
  #closest(old, candidates, way, path) {
    const nameOf = (type) => referenceIn(bare(type))?.name;
    const namesakes = candidates.filter((one) => nameOf(one) && nameOf(one) === nameOf(old));
    const tried = (namesakes.length > 0 ? namesakes : candidates).map((one) => this.#types(old, one, way, path));
    return tried.sort((a, b) => a.length - b.length)[0] ?? [`${path} has another type.`];
  }

  #objects(old, now, way, path) {
    const breaks = old.bases.flatMap((base) => this.#closest(base, now.bases, way, path));
    for (const [name, before] of old.members) {
      const after = now.members.get(name);
      const inner = `${path}.${name}`;
      if (!after) {
        breaks.push(`${inner} is gone.`);
        continue;
      }
      if (before.optional && !after.optional) breaks.push(`${inner} is no longer optional.`);
      if (!before.optional && after.optional && way === 'out') breaks.push(`${inner} may now be missing.`);
      if (!before.readonly && after.readonly && !isFunction(bare(before.types[0])))
        breaks.push(`${inner} is now read-only.`);
      const memberWay = way === 'partial' ? 'in' : way;
      breaks.push(...this.#overloads(before.types, after.types, memberWay, inner, before.optional));
    }
    for (const [name, { optional, types }] of now.members) {
      if (old.members.has(name)) continue;
      if (way === 'in' && !optional)
        breaks.push(`${path}.${name} is new, and must be optional, since programs make this type.`);
      if (name === 'constructor' && types[0].node.params.some(isRequired)) breaks.push(`${path} now needs arguments.`);
    }
    return breaks;
  }

  #functions(oldOuter, newOuter, way, path) {
    const { scopes, breaks } = this.#typeParameters(oldOuter, newOuter, path);
    const old = { node: oldOuter.node, scope: scopes.old };
    const now = { node: newOuter.node, scope: scopes.now };
    const before = old.node.params;
    const after = now.node.params;
    if (after.length < before.length) breaks.push(`${path} has lost a parameter.`);
    for (const [index, parameter] of after.entries()) {
      const earlier = before[index];
      const inner = `${path}(parameter ${index + 1})`;
      const wasRequired = earlier !== undefined && isRequired(earlier);
      // The engine may hand a callback more than it did, but it may not ask a caller for more.
      if (way === 'out' && isRequired(parameter) && !wasRequired) breaks.push(`${inner} must be optional.`);
      if (way === 'in' && !isRequired(parameter) && wasRequired) breaks.push(`${inner} may now be missing.`);
      if (!earlier) continue;
      if (isRest(earlier) !== isRest(parameter)) breaks.push(`${inner} has another type.`);
      const types = [within(old, earlier.typeAnnotation), within(now, parameter.typeAnnotation)];
      breaks.push(...this.#types(...types, OPPOSITE[way], inner, earlier.optional));
    }
    const result = within(old, old.node.returnType);
    if (way === 'out' && is(result, 'Void')) return breaks;
    return [...breaks, ...this.#types(result, within(now, now.node.returnType), way, `${path}()`)];
  }

  /** Any other kind of type must be written alike, but for the types inside it. */
  #syntax(old, now, way, path) {
    const changed = [`${path} has another type.`];
    const parts = (before, after) => {
      if (typeof before !== 'object' || typeof after !== 'object' || !before || !after)
        return before === after ? [] : changed;
      if (isType(before) && isType(after)) return this.#types(within(old, before), within(now, after), way, path);
      return fields(before, after);
    };
    const fields = (before, after) => {
      if (before.type !== after.type || before.length !== after.length) return changed;
      const names = Object.keys(before).filter((name) => !SPELLING.includes(name));
      return names.flatMap((name) => parts(before[name], after[name]));
    };
    return fields(old.node, now.node);
  }
}

const isRest = (parameter) => parameter.type === 'RestElement';
const isRequired = (parameter) => !parameter.optional && !isRest(parameter);
const isType = ({ type = '' }) => type.startsWith('TS');
