import type { PlayerId } from '@gable/core';
import type { Network } from '@gable/net';
import { batch, computed, signal } from '@gable/ui';
import type { Context } from './context.ts';

/** For a name in the chat whose player left before this page came. */
const NO_COLOUR = '#b3bdca';

/** The network's fields as signals, for views to follow. */
export function followNetwork(ctx: Context, network: Network) {
  const state = signal(network.state);
  const world = signal(network.world);
  const role = signal(network.role);
  const members = signal(network.members);
  const banned = signal(network.banned);
  const locked = signal(network.locked);
  const roundTrip = signal(network.roundTrip);
  network.onChange(() =>
    batch(() => {
      state.value = network.state;
      world.value = network.world;
      role.value = network.role;
      members.value = network.members;
      banned.value = network.banned;
      locked.value = network.locked;
      roundTrip.value = network.roundTrip;
    }),
  );

  /** Those who have left keep their colour, for their lines in the chat. */
  const numbers = signal(new Map(Object.entries(ctx.ports.colours.value)));
  ctx.ports.colours.on((now) => {
    numbers.value = new Map([...numbers.value, ...Object.entries(now)]);
  });

  function colourOf(player: PlayerId): string {
    const { colours } = ctx.options;
    const number = numbers.value.get(player);
    return number === undefined ? NO_COLOUR : colours[number % colours.length]!;
  }

  const isInWorld = computed(() => state.value === 'online' || state.value === 'reconnecting');
  return { state, world, role, members, banned, locked, roundTrip, isInWorld, colourOf };
}

export type Standing = ReturnType<typeof followNetwork>;
