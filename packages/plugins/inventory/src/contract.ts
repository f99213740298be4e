import { type Entity, check, definePlugin, option, port, service } from '@gable/core';
import pointing from '@gable/plugin-pointing';
import { Bag, Container, Drop, Flight } from './components.ts';
import { type ItemDefinition, checkItems } from './kinds.ts';
import { checkHotbarSlot, checkMove } from './payloads.ts';
import type { Access, Inventory, InventoryScreens, Loss, PickUp, SlotRef, Use } from './service.ts';
import { MOST_ITEMS, MOST_SLOTS, type Stack } from './stacks.ts';

export { Bag, Container, Drop } from './components.ts';
export { itemOfBlock } from './kinds.ts';
export type { ItemDefinition, ItemKind } from './kinds.ts';
export type {
  Access,
  ContainerOptions,
  DropOptions,
  Inventory,
  InventoryScreens,
  Loss,
  PickUp,
  SlotRef,
  Use,
} from './service.ts';
export type { Slots, Stack } from './stacks.ts';

const actorOf = ({ by }: { by: Entity }) => by;

function checkCounts(name: string, value: unknown): Record<string, number> {
  const entries = Object.entries(check.record(name, value));
  return Object.fromEntries(
    entries.map(([item, count]) => [item, check.integer(`${name}.${item}`, count, 1, MOST_ITEMS)]),
  );
}

/**
 * Gives each player a bag and a hotbar, and the world its chests and dropped items. Every block is an item, and a game
 * can declare more.
 *
 * It ships icons for a game's own items, such as `inventory.asset('pickaxe.png')`. The others are `axe`, `shovel`,
 * `sword`, `apple`, `coin` and `key`. On a page it also defines the actions `bag`, `bag.half`, `bag.send` and `item.tap`.
 */
export default definePlugin({
  id: 'inventory',
  source: import.meta.url,
  runs: 'both',
  personal: ['hud'],
  requires: [pointing],
  optional: ['camera', 'character', 'editor', 'health', 'models'],
  assets: '../assets',
  components: [Container, Bag, Drop, Flight],
  options: {
    /** The kinds of item that are not blocks. A worker half can also `define` them. */
    items: option.custom<readonly ItemDefinition[]>([], checkItems),
    /** What a new player has, as a count for each item, such as `{ planks: 32 }`. */
    start: option.custom<Readonly<Record<string, number>>>({}, checkCounts),
    /** The slots of a player's bag, with the hotbar's. A bag that has items beyond them keeps those slots. */
    slots: option.integer(36, { min: 1, max: MOST_SLOTS }),
    /** How many of those are the hotbar. */
    hotbar: option.integer(9, { min: 1, max: 9 }),
    /** The most items that one slot holds, for a kind that gives no `stack` of its own. */
    stack: option.integer(64, { min: 1, max: MOST_ITEMS }),
    /** How near to a player's body a drop is picked up, in cells. */
    pickUpRange: option.number(1.3, { min: 0, max: 16 }),
    /** Seconds that a drop lasts. With `null`, the default, it stays. */
    lifetime: option.orNull(option.number(1, { min: 0.01 })),
    /** Adds the block `chest` to each world that has none. It is read when a world opens. */
    chest: option.boolean(true),
    /** Shows the hotbar, and the item in the hand in first person. Switch it off to draw your own. */
    hud: option.boolean(true),
    /** With the `models` plugin: the bone of a player's model at which the item in their hand is drawn. By default none. */
    handBone: option.text(''),
    /** From that bone to the palm, along the bone's axes and in the model's units. The item points along the bone's +Z. */
    handOffset: option.vector([0, 0, 0]),
  },
  ports: {
    /** Puts one slot of the sender's hotbar in their hand. */
    select: port.request<number>({ from: 'anyone', schema: checkHotbarSlot }),
    /** Does the same with no answer, and so shows at once on a server too. A slot that cannot be chosen is ignored. */
    choose: port.command<number>({ from: 'anyone', schema: checkHotbarSlot }),
    /** Moves items between the sender's bag and the containers that they may open. */
    move: port.request<{
      /** Where the items are. */
      from: SlotRef;
      /**
       * A slot to put them on, which swaps a whole stack with one of another kind. Or a holder, in which they go
       * wherever they fit: within a bag, that is between the hotbar and the rest. With `null` they are thrown.
       */
      to: SlotRef | Entity | null;
      /** How many. By default, all. */
      count?: number;
    }>({ from: 'anyone', schema: checkMove, perSecond: 30 }),
    /** Gives a host new items, for the command `give`. It refuses a guest. */
    give: port.request<Stack>(),
    /** The kinds that worker halves have declared with `define`. */
    defined: port.state<readonly ItemDefinition[]>([]),
    /** A player has opened a container. */
    opened: port.event<Access>({ about: actorOf, private: true }),
    /** A rule that was added with `lock` has kept a player from opening a container. */
    locked: port.event<{
      /** The player's entity. */
      by: Entity;
      /** What the rule returned. */
      reason: string;
    }>({ about: actorOf, private: true }),
    /** A player has used an item, and a listener has acted on it. */
    used: port.event<Use>({ about: actorOf }),
    /** A player has picked up a drop, or a part of one. */
    pickedUp: port.event<PickUp>({ about: actorOf }),
    /** A drop has fallen out of the world or expired. */
    lost: port.event<Loss>(),
  },
  mainService: service<InventoryScreens>(),
  workerService: service<Inventory>(),
});
