import { startServer } from '@gable/cli/testing';
import { Appearance, Body, Cell, Focus, Transform, physics } from '@gable/core';
import { Belonging, Origin } from '@gable/core/host';
import { net } from '@gable/net';
import builder, { Platform } from '@gable/plugin-builder';
import character, { Character } from '@gable/plugin-character';
import { expect, onTestFinished } from 'vitest';
import dasher, { Laid } from '../fixtures/plugins/dasher/contract.js';
import script, { Note } from '../fixtures/plugins/script/contract.js';

export const GROUND = 'fill -40 0 -40 40 0 40 stone';
const MOST_TICKS_A_FRAME = 8;
const SHARED = [Transform, Body, Appearance, Focus, Cell, Belonging, Character, Platform, Laid, Note];

/** A server that ends with the test. */
export async function serve(options = {}) {
  const server = await startServer({ plugins: [character, builder, dasher, script], watchdog: 30_000, ...options });
  onTestFinished(server.dispose);
  return server;
}

/** A server with level ground, and its host at rest in the middle of that. */
export async function hostOnGround(connection = {}) {
  const server = await serve();
  const host = await server.join({ name: 'Ada', role: 'host', ...connection });
  await host.run(GROUND, 'teleport 0.5 1 0.5', 'tick 20');
  return { server, host };
}

/**
 * Gives a player's page few frames. Pass `wrapWorker` to `join`. A frame comes once in `every` ticks, and runs no more
 * ticks than a page's clock would. With `Infinity` the page is hidden.
 */
export function slowFrames() {
  const frames = { every: 1, wrapWorker };
  let owed = 0;
  function slowDown(batch) {
    owed += batch.ticks;
    const hasFrame = batch.ticks > 0 && owed >= frames.every;
    batch.ticks = hasFrame ? Math.min(owed, MOST_TICKS_A_FRAME) : 0;
    if (hasFrame) owed = 0;
  }
  function wrapWorker(worker) {
    function postMessage(call, transfer) {
      const batch = call.argumentList?.[0]?.value;
      if (batch?.ticks) slowDown(batch);
      worker.postMessage(call, transfer);
    }
    return { ...worker, postMessage };
  }
  return frames;
}

export const correctionsOf = (player) => player.use(net).ports.corrections.value;

/** The feet of a player's own character, as their worker has them now. */
export const predictedFeet = (player) =>
  player.inWorker(character, (ctx) => ctx.use({ id: 'character' }).service.stateOf(ctx.focus()).feet);

/** The cells, the palette, the markers and the replicated rows in the worker of a server or a player. */
export function worldOf(holder) {
  function dump(ctx, origin, shared) {
    const entities = {};
    for (const entity of ctx.store(origin).all()) {
      entities[entity] = Object.fromEntries(shared.map((kind) => [kind.name, ctx.store(kind).get(entity) ?? null]));
      entities[entity].plugin = ctx.store(origin).get(entity).plugin;
    }
    const filled = ctx.voxels.read({ min: [-64, -32, -64], max: [63, 63, 63] });
    const cells = Object.fromEntries(Array.from(filled, ([key, runs]) => [key, runs.join()]));
    // Through text, -0 and 0 are the same.
    return JSON.stringify({ entities, cells, palette: ctx.grid.palette.blocks, markers: ctx.markers });
  }
  return holder.inWorker(physics, dump, Origin, SHARED).then(JSON.parse);
}

/** Lets everything arrive, and expects each player's worker and page to hold what the server does. */
export async function expectInStep(server, ...players) {
  await server.settle();
  const real = await worldOf(server);
  const places = Object.entries(real.entities).flatMap(([id, rows]) =>
    rows.Transform ? [[Number(id), rows.Transform]] : [],
  );
  for (const player of players) {
    expect(await worldOf(player)).toEqual(real);
    const shown = player.context.store(Transform);
    expect(JSON.parse(JSON.stringify(shown.all().map((id) => [id, shown.get(id)])))).toEqual(places);
  }
  expect(server.faults).toEqual([]);
}
