import {
  type Box,
  type Dispose,
  GableError,
  type Marker,
  type Options,
  type Owner,
  Registry,
  type Values,
  check,
} from '@gable/core';
import { signal } from '@gable/ui';
import type { MarkerKind } from '../marker-kind.ts';

/** What the editor's own kinds can do besides, because a prop depends on its model. */
export interface Kind extends MarkerKind {
  boundsOf?(marker: Marker): Box | undefined;
  /** Takes the place of `fields`, and their defaults are not stored. */
  fieldsOf?(marker: Marker): Options;
  /** The name and the data of a new marker. */
  fresh?(): { readonly name: string; readonly data: Values };
  /** Adds what follows from the rest to a marker that has been made or changed. */
  complete?(marker: Marker): Promise<Marker>;
  /** What stands in the picture for a marker's name. */
  titleOf?(marker: Marker): string;
  /** No plugin that is on has declared it. */
  readonly unknown?: true;
}

export const SPAWN: Kind = {
  kind: 'spawn',
  label: 'Spawn point',
  help: 'The player starts here.',
  colour: '#6dff9c',
  single: true,
  names: 'none',
  bounds: { min: [-0.3, 0, -0.3], max: [0.3, 1.8, 0.3] },
};

export const PLACE: Kind = {
  kind: 'marker',
  label: 'Marker',
  help: "A named spot for a game's code, or for a player who arrives from another level.",
  colour: '#7fd8ff',
};

/** Checks a plugin's declaration, and has its callback timed and blamed under that plugin. */
export function declared(owner: Owner, given: MarkerKind): Kind {
  const name = check.text("A marker kind's kind", check.record('A marker kind', given).kind);
  if (name === '') throw new GableError('A marker kind\'s kind is empty. Give it one, such as "coin".');
  const about = (field: string) => `The ${field} of the marker kind "${name}"`;
  check.text(about('label'), given.label);
  if (given.colour !== undefined) check.colour(about('colour'), given.colour);
  if (given.bounds !== undefined) check.box(about('bounds'), given.bounds);
  if (given.lift !== undefined) check.number(about('lift'), given.lift);
  if (given.names !== undefined) check.choice(about('names'), given.names, ['numbered', 'unique', 'none']);
  for (const [field, option] of Object.entries(given.fields ?? {})) {
    if (typeof option?.parse !== 'function') check.refuse(about(`field "${field}"`), 'made with "option"', option);
  }
  if (!given.advice) return given;
  return { ...given, advice: owner.guard(`advice on ${name}`, (marker: Marker) => given.advice!(marker)) };
}

/** The kinds of marker that have been declared. Views follow them. */
export class Kinds {
  readonly all = signal<readonly Kind[]>([]);
  readonly #registry: Registry<Kind> = new Registry(() => {
    this.all.value = this.#registry.items;
  });

  add(owner: Owner, kind: Kind): Dispose {
    return this.#registry.add(owner, kind);
  }

  /** Of two declarations of one kind, the later counts. */
  find(name: string): Kind | undefined {
    return this.all.value.findLast(({ kind }) => kind === name);
  }

  /** A marker that nobody has declared can still be moved, renamed and deleted. */
  of({ kind }: Marker): Kind {
    return this.find(kind) ?? { kind, label: kind, colour: '#c9d1db', unknown: true };
  }
}

export function titleOf(marker: Marker, kind: Kind): string {
  return kind.titleOf?.(marker) || marker.name || kind.label;
}

/** The first of "star", "star 2" and so on that no marker of the kind has. */
export function freeName(markers: readonly Marker[], kind: string, wanted: string): string {
  const taken = new Set(markers.filter((marker) => marker.kind === kind).map(({ name }) => name));
  if (!taken.has(wanted)) return wanted;
  const stem = wanted.replace(/ \d+$/, '');
  let number = 2;
  while (taken.has(`${stem} ${number}`)) number++;
  return `${stem} ${number}`;
}
