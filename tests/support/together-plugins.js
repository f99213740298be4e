import { startServer } from '@gable/cli/testing';
import character from '@gable/plugin-character';
import { onTestFinished } from 'vitest';
import { memoryFiles } from './headless.js';
import { GROUND } from './scenes.js';

/** A round trip of 150 ms, in ticks. */
export const LAG = 9;

/** A server that ends with the test. The host stands at 0.5, 1, 8.5 on stone, and a guest with lag at 0.5, 1, 0.5. */
export async function hostAndGuest(plugins) {
  const server = await startServer({ plugins, watchdog: 30_000, files: memoryFiles() });
  onTestFinished(server.dispose);
  const host = await server.join({ name: 'Ada', role: 'host' });
  await host.run(GROUND, 'teleport 0.5 1 8.5');
  await server.until(host.context.map.setMarkers([{ kind: 'spawn', position: [0.5, 1, 0.5] }]));
  const guest = await server.join({ name: 'Ben', lag: LAG });
  await guest.run('enter', 'tick 30');
  return { server, host, guest };
}

/** Moves a player's character on the server, which a guest may not do for themselves. */
export function teleport(server, player, feet) {
  function put(ctx, plugin, id, place) {
    const characters = ctx.use(plugin).service;
    characters.teleport(characters.characterOf(id), place);
  }
  return server.inWorker(character, put, character, player.id, feet);
}

/** The name of the block that a player sees in a cell. */
export async function blockAt({ context }, ...cell) {
  const index = await context.voxels.get(cell);
  return context.voxels.palette[index].name;
}

/** Collects the events of a port that reach a player. */
export function heard(player, plugin, port) {
  const events = [];
  player.use(plugin).ports[port].on((event) => events.push(event));
  return events;
}
