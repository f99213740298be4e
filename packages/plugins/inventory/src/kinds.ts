import { type Block, GableError, check } from '@gable/core';
import { MOST_ITEMS } from './stacks.ts';

/** A kind of item, for the option `items` and the service's `define`. A block is an item without one. */
export interface ItemDefinition {
  /** Identifies it in saved games. With the name of a block, it changes how that block is carried. */
  readonly name: string;
  /** What the player reads. By default it is the name, with a capital. */
  readonly label?: string;
  /** A line that the bag shows under the label. By default there is none. */
  readonly description?: string;
  /** The most that one slot holds. By default it is the option `stack`. */
  readonly stack?: number;
  /** The address of a square image. Without one, a block is shown as itself, and anything else as a gem. */
  readonly icon?: string;
  /** The colour of that gem, as `#rrggbb`. It is light blue by default. */
  readonly colour?: string;
  /** JSON data of your own, such as `{ heals: 4 }`. By default it is the block's `data`, or else empty. */
  readonly data?: Readonly<Record<string, unknown>>;
}

/** A kind of item, with the defaults filled in. */
export interface ItemKind extends Required<Omit<ItemDefinition, 'icon'>> {
  /** The address of its image, or `null`. */
  readonly icon: string | null;
  /** The block of this name, or `null` if there is none. */
  readonly block: Block | null;
  /** False for a saved item that is neither declared nor a block any more. It is kept, and can be moved and dropped. */
  readonly known: boolean;
}

export function checkItem(value: unknown): ItemDefinition {
  const given = check.record('an item', value);
  const name = check.text("an item's name", given.name);
  if (name === '' || name.length > 100) throw new GableError("An item's name must have 1 to 100 characters.");
  const checks: Record<string, (label: string, value: unknown) => unknown> = {
    name: check.text,
    label: check.text,
    description: check.text,
    stack: (label, stack) => check.integer(label, stack, 1, MOST_ITEMS),
    icon: check.text,
    colour: check.colour,
    data: (label, data) => structuredClone(check.json(label, check.record(label, data))),
  };
  check.keys(`Item "${name}"`, given, Object.keys(checks));
  const present = Object.entries(given).filter(([, field]) => field !== undefined);
  const fields = present.map(([key, field]) => [key, checks[key]!(`The ${key} of item "${name}"`, field)]);
  return Object.fromEntries(fields) as ItemDefinition;
}

export function checkItems(name: string, value: unknown): ItemDefinition[] {
  const items = check.list(name, value).map(checkItem);
  const twice = items.find((item, at) => items.findIndex((other) => other.name === item.name) < at);
  if (twice) throw new GableError(`${name} has the item "${twice.name}" twice.`);
  return items;
}

/** Gives the name of the item that a block is. All rotations of a block are one item, so `stairs@2` is `stairs`. */
export const itemOfBlock = ({ name }: Pick<Block, 'name'>): string => name.replace(/@\d+$/, '');

export function kindFrom(
  name: string,
  given: ItemDefinition | undefined,
  block: Block | null,
  stack: number,
): ItemKind {
  return {
    name,
    label: name.charAt(0).toUpperCase() + name.slice(1),
    description: '',
    stack,
    icon: null,
    colour: '#7fd4f0',
    data: block?.data ?? {},
    ...given,
    block,
    known: given !== undefined || block !== null,
  };
}
