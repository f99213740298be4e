/** Checks of what the plugins keep in a map. Whatever needs no mending is returned itself, with all that it holds. */
import * as check from '../check.ts';
import { Appearance, BUILTIN_COMPONENTS, Body, Joint, Origin, Transform } from '../ecs/builtin.ts';
import type { Component } from '../ecs/component.ts';
import { GableError } from '../errors.ts';
import { WORLD_LIMIT } from '../limits.ts';
import { checkBody, checkJoint } from '../physics/check.ts';
import type { Section, ValueCheck } from './map.ts';
import { within } from './within.ts';

type Fields = Record<string, unknown>;

export const LARGEST_ID = Number.MAX_SAFE_INTEGER;

/** Gives each field the value that `mend` returns, or leaves it out for `undefined`. It copies only if one changes. */
function mendFields(fields: Fields, mend: (name: string, value: unknown) => unknown): Fields {
  let changes: Map<string, unknown> | undefined;
  for (const name of Object.keys(fields)) {
    const mended = mend(name, fields[name]);
    if (Object.is(mended, fields[name])) continue;
    changes ??= new Map();
    changes.set(name, mended);
  }
  if (!changes) return fields;
  const entries = [...new Map([...Object.entries(fields), ...changes])];
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

/** What a build knows of the data in a map. */
export interface KnownData {
  readonly components: readonly Component[];
  /** The plugins whose sections hold those components. In another's, the same name may mean something else. By default, all. */
  readonly plugins?: readonly string[] | undefined;
}

function defaultsByName(components: readonly Component[]): Map<string, Fields> {
  const saved = components.filter(({ name, saved }) => saved && name !== Origin.name);
  return new Map(saved.map(({ name, defaults }) => [name, defaults as Fields]));
}

const BUILTIN_DEFAULTS = /* @__PURE__ */ defaultsByName(BUILTIN_COMPONENTS);

export class SectionsCheck {
  /** The highest id of the entities that have been checked. */
  highestId = 0;
  readonly #ids = new Set<number>();
  readonly #plugins: KnownData['plugins'];
  readonly #allDefaults: Map<string, Fields>;
  /** Of the components that are known in the section that is being checked. */
  #defaults = BUILTIN_DEFAULTS;
  readonly #checkValue: ValueCheck;

  /** The engine's own components are always known. Any other that is not among `components` may hold any data. */
  constructor({ components, plugins }: KnownData, checkValue: ValueCheck) {
    this.#checkValue = checkValue;
    this.#plugins = plugins;
    this.#allDefaults = defaultsByName([...BUILTIN_COMPONENTS, ...components]);
  }

  sections(value: unknown): Record<string, Section> {
    const sections = check.record('sections', value);
    return mendFields(sections, (id, section) => this.#section(id, section)) as Record<string, Section>;
  }

  #section(plugin: string, value: unknown): Fields {
    const label = `sections.${plugin}`;
    const isInBuild = this.#plugins?.includes(plugin) ?? true;
    this.#defaults = isInBuild ? this.#allDefaults : BUILTIN_DEFAULTS;
    return mendFields(check.record(label, value), (name, part) => {
      if (part === undefined) return part;
      if (name === 'version') return check.integer(`${label}.version`, part, 0);
      if (name === 'game') return this.#gameState(`${label}.game`, part);
      if (name !== 'entities' || part === null) return this.#checkValue(`${label}.${name}`, part);
      const given = check.list(`${label}.entities`, part);
      const entities = Array.from(given, (entity) => this.#entity(label, entity));
      return entities.every((entity, index) => entity === given[index]) ? given : entities;
    });
  }

  #gameState(label: string, value: unknown): Fields {
    const stored = check.record(label, value);
    check.integer(`${label}.version`, stored.version, 0);
    this.#value(`${label}.state`, stored.state);
    return stored;
  }

  #entity(label: string, value: unknown): Fields {
    const entity = check.record(`Each of ${label}.entities`, value);
    const id = check.integer(`An entity's id in ${label}`, entity.id, 1, LARGEST_ID - 1);
    if (this.#ids.has(id)) throw new GableError(`Two entities have the id ${id}.`);
    this.#ids.add(id);
    this.highestId = Math.max(this.highestId, id);
    return within(
      () => `Entity ${id} in ${label}`,
      () => {
        const components = this.#components(check.record('components', entity.components));
        return mendFields(entity, (name, part) => (name === 'components' ? components : this.#value(name, part)));
      },
    );
  }

  #components(given: Fields): Fields {
    const components = mendFields(given, (name, fields) =>
      mendFields(check.record(name, fields), (field, value) => this.#field(name, field, value)),
    );
    const joint = components[Joint.name] as Fields | undefined;
    if (joint) checkJoint(joint.spec);
    const body = components[Body.name] as Fields | undefined;
    if (!body) return components;
    checkBody(body.spec);
    const place = components[Transform.name] as Fields | undefined;
    if (!place) throw new GableError('it has a Body but no Transform.');
    const mended = placeForBody(place);
    return mended === place ? components : { ...components, [Transform.name]: mended };
  }

  /** Returns `undefined` for a field that is to have its default. */
  #field(component: string, field: string, value: unknown): unknown {
    const defaults = this.#defaults.get(component);
    if (defaults && !Object.hasOwn(defaults, field) && field in defaults) return undefined;
    if (typeof defaults?.[field] === 'number') {
      if (Number.isFinite(value)) return value;
      // A column can be given NaN or Infinity, and JSON writes both as null. One such number must not cost the map.
      if (value === null || value === undefined || typeof value === 'number') return undefined;
      check.refuse(`${component}.${field}`, 'a number', value);
    }
    // A store takes any data for it, and what is not the name of a shape is drawn as a box.
    if (component === Appearance.name && field === 'shape' && typeof value !== 'string') return undefined;
    return this.#value(`${component}.${field}`, value);
  }

  #value(name: string, value: unknown): unknown {
    return value === undefined ? value : this.#checkValue(name, value);
  }
}

/** A Transform can hold any numbers, but Rapier needs a place within the world and a rotation. */
function placeForBody(place: Fields): Fields {
  const { qx = 0, qy = 0, qz = 0, qw = 1 } = place as Partial<typeof Transform.defaults>;
  const size = Math.hypot(qx, qy, qz, qw);
  const isRotation = size > 1e-6 && size < 1e7;
  return mendFields(place, (name, value) => {
    if (['x', 'y', 'z'].includes(name)) return Math.min(Math.max(value as number, -WORLD_LIMIT), WORLD_LIMIT);
    if (['qx', 'qy', 'qz', 'qw'].includes(name) && !isRotation) return undefined;
    return value;
  });
}
