import { Body, Transform } from '@gable/core';
import builder from '@gable/plugin-builder';
import character from '@gable/plugin-character';
import { expect, test } from 'vitest';
import dasher from '../fixtures/plugins/dasher/contract.js';
import script, { Note } from '../fixtures/plugins/script/contract.js';
import { correctionsOf, expectInStep, hostOnGround, predictedFeet, serve } from '../support/replicas.js';

test("rays meet the server's bodies, which only the server moves", async () => {
  const { server, host } = await hostOnGround();
  const guest = await server.join({ lag: 9 });
  await host.run('spawn dynamic 5 6 5 1 1 1');
  const crate = host.context.store(Body).all().at(-1);
  const down = { origin: [5, 20, 5], direction: [0, -1, 0] };
  await server.tick(100);
  await expectInStep(server, host, guest);
  expect((await guest.context.physics.raycast(down)).entity).toBe(crate);
  expect((await guest.context.physics.raycast(down)).point[1]).toBeCloseTo(2, 1);

  const atRest = guest.context.store(Transform).get(crate);
  await guest.inWorker(dasher, (ctx, body) => ctx.physics.applyImpulse(body, [50, 50, 0]), crate);
  await server.tick(3);
  expect(guest.context.store(Transform).get(crate)).toEqual(atRest);
  await guest.inWorker(dasher, (ctx, body) => ctx.physics.despawn(body), crate);
  await expectInStep(server, host, guest);
  expect((await guest.context.physics.raycast(down)).entity).toBe(crate);
});

test('the data on cells follows the server, also where a prediction has ended it', async () => {
  const { server, host } = await hostOnGround({ lag: 9 });
  function writeNote(ctx, kind) {
    const entity = ctx.cells.entityOf([3, 0, 3]);
    ctx.store(kind).add(entity, { text: 'Dig here.' });
    return entity;
  }
  const note = await server.inWorker(dasher, writeNote, Note);
  const allow = () => server.inWorker(script, () => globalThis.allow());
  await server.inWorker(script, (ctx) => {
    globalThis.allow = ctx.voxels.veto(() => 'Not yet.');
  });
  const found = () => host.inWorker(dasher, (ctx) => ctx.cells.find([3, 0, 3]) ?? null);
  await server.settle();
  expect(await found()).toBe(note);

  const refused = host.context.voxels.edit({ cell: [3, 0, 3], block: 'air' });
  await server.tick(1);
  expect(await found()).toBe(null);
  await server.until(refused);
  expect(await found()).toBe(note);
  await expectInStep(server, host);

  await allow();
  await server.until(host.context.voxels.edit({ cell: [3, 0, 3], block: 'air' }));
  expect(await found()).toBe(null);
  await expectInStep(server, host);
});

test('a plugin that is switched off and on, or fails on one machine, leaves the entities as the server has them', async () => {
  const { server, host } = await hostOnGround({ lag: 4 });
  const guest = await server.join({ lag: 9 });
  await server.inWorker(dasher, (ctx) =>
    ctx.physics.spawn({ kind: 'fixed', shape: { type: 'ball', radius: 1 }, position: [9, 9, 9] }),
  );
  await host.run('press build', 'tick 20', 'walk 1 0');
  await guest.run('enter', 'tick 20', 'press build', 'tick 20');

  await host.run('walk 0 0', 'plugin character off');
  await expectInStep(server, host, guest);
  await host.run('plugin character on', 'plugin builder on', 'plugin dasher on');
  await expectInStep(server, host, guest);
  const before = await predictedFeet(guest);
  await guest.run('walk 0 1', 'tick 3', 'walk 0 0');
  expect((await predictedFeet(guest))[2]).toBeGreaterThan(before[2]);

  guest.use(dasher).ports.trip.send();
  await expectInStep(server, host, guest);
  expect(guest.faults.map(({ plugin }) => plugin)).toEqual(['dasher']);
  expect(guest.context.store(Body).all()).toHaveLength(5);
});

test('players who enter at one place stand apart, and part with no correction', async () => {
  const { server, host } = await hostOnGround();
  await server.inWorker(character, (ctx) => ctx.setMarkers([{ kind: 'spawn', position: [0.5, 1, 0.5] }]));
  // The first places beside the spawn are in a wall and over a pit.
  await host.run('fill 1 1 -1 1 3 1 stone', 'fill -1 0 1 0 0 1 air');
  const guests = [await server.join({ lag: 9 }), await server.join({ lag: 9 }), await server.join({ lag: 9 })];
  for (const guest of guests) guest.use(character).ports.enter.send();
  await server.settle();

  const places = await Promise.all([host, ...guests].map(predictedFeet));
  expect(places.map(([, y]) => y)).toEqual([1, 1, 1, 1]);
  const gaps = places.flatMap((a, at) => places.slice(at + 1).map((b) => Math.hypot(a[0] - b[0], a[2] - b[2])));
  expect(Math.min(...gaps)).toBeGreaterThan(0.8);
  for (const [at, guest] of guests.entries())
    await guest.run(`walk ${places[at + 1][0] - 0.5} ${places[at + 1][2] - 0.5}`);
  await server.tick(30);
  expect(guests.map(correctionsOf)).toEqual([0, 0, 0]);
});

test('the first three players stand in a row, so that none hides another from the camera', async () => {
  const { server, host } = await hostOnGround();
  await server.inWorker(character, (ctx) => ctx.setMarkers([{ kind: 'spawn', position: [0.5, 1, 0.5] }]));
  const guests = [await server.join(), await server.join()];
  for (const guest of guests) guest.use(character).ports.enter.send();
  await server.settle();

  const places = await Promise.all([host, ...guests].map(predictedFeet));
  expect(places.map(([, , z]) => z)).toEqual([0.5, 0.5, 0.5]);
  expect(new Set(places.map(([x]) => x)).size).toBe(3);
});

test('a player who returns has their place, also after a restart, and comes up if it was built over', async () => {
  const { server, host } = await hostOnGround();
  const editor = await server.join({ role: 'editor' });
  const { token } = editor;
  await editor.run('teleport 9.5 1 -4.5', 'tick 5');
  await editor.leave();
  await host.run('fill 7 1 -7 11 3 -3 stone', 'teleport -8.5 1 3.5', 'tick 5');
  const back = await server.join({ token });
  expect((await back.run('enter', 'tick 20', 'player')).feet).toEqual([9.5, 4, -4.5]);

  // Both are in the stored world as they stood, since nobody has left.
  const world = await server.map();
  const restarted = await serve({ world });
  const guestAgain = await restarted.join({ token });
  const hostAgain = await restarted.join({ role: 'host', token: host.token });
  expect((await guestAgain.run('enter', 'tick 20', 'player')).feet).toEqual([9.5, 4, -4.5]);
  expect((await hostAgain.run('enter', 'tick 20', 'player')).feet).toEqual([-8.5, 1, 3.5]);

  await guestAgain.leave();
  const plain = await restarted.until(hostAgain.context.map.fetch());
  expect(JSON.stringify(plain.sections)).not.toContain('absences');
});

test('a hidden page, which runs no ticks, follows the world and has its requests answered', async () => {
  const { server, host } = await hostOnGround();
  let isHidden = false;
  function withoutTicks(worker) {
    function postMessage(call, transfer) {
      const batch = call.argumentList?.[0]?.value;
      if (isHidden && batch) batch.ticks = 0;
      worker.postMessage(call, transfer);
    }
    return { ...worker, postMessage };
  }
  const editor = await server.join({ role: 'editor', lag: 6, wrapWorker: withoutTicks });
  await editor.run('teleport 5.5 1 5.5', 'walk 1 0', 'tick 20');

  isHidden = true;
  await editor.run('walk 0 0');
  await host.run('walk 0 -1', 'press build', 'tick 40', 'walk 0 0', 'tick 40');
  await editor.run('fill 0 6 0 1 6 1 brick');
  await expectInStep(server, host, editor);

  isHidden = false;
  await server.tick(30);
  const corrections = correctionsOf(editor);
  await editor.run('walk 0 1', 'press jump', 'tick 40', 'walk 0 0', 'tick 20');
  await expectInStep(server, host, editor);
  expect(correctionsOf(editor)).toBe(corrections);
});

test("guests' platforms are bounded, and any host can clear them", async () => {
  const server = await serve({ plugins: [character, builder.with({ guestCap: 3, absentCap: 2, cooldown: 0.1 })] });
  const host = await server.join({ role: 'host' });
  const guest = await server.join();
  const count = async () => (await host.run('tick 70', 'platforms')).length;
  const buildFive = (player) => player.run('hold build', 'tick 27', 'release build');
  await host.run('fill -9 0 -9 9 0 9 stone', 'teleport 7.5 1 7.5', 'tick 5');
  await guest.run('enter', 'tick 10');
  await buildFive(host);
  await buildFive(guest);
  expect(await count()).toBe(5 + 3);
  await guest.leave();
  expect(await count()).toBe(5 + 2);

  const other = await server.join();
  await other.run('platforms clear');
  expect(await count()).toBe(5 + 2);
  await host.network.setRole(other.id, 'host');
  await other.run('platforms clear');
  expect(await count()).toBe(0);
});

test('a handler may change its payload, and the server still gets what was sent', async () => {
  const { server, host } = await hostOnGround({ lag: 9 });
  function layAbove(ctx) {
    ctx.ports.stack.on((cell) => {
      cell[1] += 1;
      ctx.voxels.edit({ cell, block: 'brick' });
    });
  }
  for (const holder of [server, host]) await holder.inWorker(dasher, layAbove);
  const column = () => Promise.all([1, 2, 3].map(async (y) => (await host.context.voxels.get([5, y, 5])) !== 0));

  // The knock has the command replayed.
  await server.inWorker(script, (ctx) => ctx.find('character').service.knock(ctx.focus(), [3, 0, 0]));
  host.use(dasher).ports.stack.send([5, 0, 5]);
  for (let tick = 0; tick < 15; tick++) {
    await server.tick(1);
    expect(await column()).toEqual([true, false, false]);
  }
  await expectInStep(server, host);
});

test('a moving body that gets a new shape just as it comes near has that shape for everyone', async () => {
  const { server, host } = await hostOnGround({ lag: 9 });
  function flyPast(ctx) {
    const began = ctx.tick;
    const specOf = (height, position) => ({
      kind: 'kinematic',
      shape: { type: 'box', size: [1, height, 1] },
      position,
    });
    // Each grows at another distance from the player.
    for (const growsAt of [30, 33, 36, 39, 42, 45]) {
      const placeAt = (age) => [-12 + Math.min(age, 60) / 4, 4, 0.5];
      const body = ctx.physics.spawn(specOf(1, placeAt(0)));
      ctx.system('simulate', (tick) => {
        if (tick - began === growsAt) ctx.physics.attach(body, specOf(1.5, placeAt(growsAt)));
        else ctx.physics.moveTo(body, placeAt(tick - began));
      });
    }
  }
  await server.inWorker(script, flyPast);
  await server.tick(90);
  await expectInStep(server, host);
});
