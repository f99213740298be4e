import { type Entity, HOST, type PlayerId } from '@gable/core';
import type { WorkerContext } from '@gable/physics-worker';
import type contract from './contract.ts';
import type { Platforms } from './platforms.ts';

/** Ticks from one look at all the platforms to the next. */
const INTERVAL = 60;

/** On a server: keeps guests from filling the world with platforms, under one name or under many. */
export function boundGuests(ctx: WorkerContext<typeof contract>, platforms: Platforms): void {
  const { players, options } = ctx;
  ctx.system('simulate', (tick) => {
    if (tick % INTERVAL !== 0) return;
    const counts = new Map<PlayerId | undefined, number>();
    const surplus: Entity[] = [];
    for (const platform of platforms.oldestFirst().reverse()) {
      const owner = players.ownerOf(platform);
      if (owner === HOST) continue;
      // All who have left are counted together.
      const present = players.get(owner)?.id;
      const count = (counts.get(present) ?? 0) + 1;
      counts.set(present, count);
      if (count > (present === undefined ? options.absentCap : options.guestCap)) surplus.push(platform);
    }
    platforms.remove(surplus);
  });
}
