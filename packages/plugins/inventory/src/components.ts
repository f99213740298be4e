import { type Entity, component } from '@gable/core';
import type { Slots, Stack } from './stacks.ts';

const SHARED = { replicated: true, saved: true };

/** What a chest or another container holds. Read it on either thread, and change it through the service. */
export const Container = component(
  'inventory.Container',
  {
    /** A stack, or `null`, for each slot. */
    slots: [] as Slots,
    /** The heading of its screen. */
    label: '',
    /** 1 if a player within reach can open it. */
    opens: 1,
    /** On a cell, the name of the block that it belongs to. */
    block: '',
  },
  SHARED,
);

/**
 * Shows on each player's entity what they carry. It is only a copy for reading: the bags are saved by player, so that
 * they outlast the entity. Change them through the service.
 */
export const Bag = component(
  'inventory.Bag',
  {
    /** A stack, or `null`, for each slot. The hotbar is the first of them. */
    slots: [] as Slots,
    /** The slot of the hotbar that is in the player's hand. */
    selected: 0,
  },
  { replicated: true },
);

/** Items that lie in the world. The entity's `Transform` is the point on which they rest. */
export const Drop = component(
  'inventory.Drop',
  {
    /** The items. */
    stack: null as unknown as Stack,
    /** The tick in which they were dropped. */
    droppedAt: 0,
    /** The tick from which they can be picked up. */
    readyAt: 0,
    /** The container that they spilled from, or 0. */
    source: 0 as Entity,
  },
  SHARED,
);

/** On a drop that is not at rest on a voxel: its velocity, in cells a second. */
export const Flight = component('inventory.Flight', { vx: 0, vy: 0, vz: 0 }, { saved: true, motion: true });
