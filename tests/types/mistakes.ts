// Each line that ends in a comment is a mistake, and must not compile. All the others must.
import { defineConfig } from '@gable/cli';
import { startGame } from '@gable/cli/testing';
import { Body, defineMain, definePlugin, option, port } from '@gable/core';
import { defineWorker } from '@gable/physics-worker';
import character from '@gable/plugin-character';

const contract = definePlugin({
  id: 'typed',
  source: import.meta.url,
  options: { size: option.number(1), mode: option.choice('a', ['a', 'b']) },
  ports: {
    go: port.command<{ x: number }>(),
    ask: port.request<string, number>(),
    seen: port.event<string>(),
    level: port.state(0),
  },
});

defineMain(contract, async (ctx) => {
  ctx.ports.go.send({ x: 1 });
  const right: number = await ctx.ports.ask.request('how many');
  ctx.ports.og.send({ x: 1 }); // a port that is not there
  ctx.ports.go.send({ x: 'one' }); // a wrong payload
  const wrong: string = await ctx.ports.ask.request('how many'); // a wrong answer
  ctx.ports.seen.emit('it'); // an event, sent the wrong way
  ctx.ports.level.set(2); // a state, set from the wrong side
  ctx.system('simulate', () => {}); // a phase of the other thread
  ctx.use(character).service.player(); // a service of the other thread
  return ctx.options.sise; // an option that is not there
});

defineWorker(contract, (ctx) => {
  ctx.ports.ask.answer((text) => text.length);
  ctx.use(character).service.player();
  ctx.ports.ask.answer((text) => text); // a wrong answer
  ctx.ports.go.send({ x: 1 }); // a command, sent the wrong way
  ctx.job('look', function* ({ physics }) {
    yield physics.raycast({ origin: [0, 0, 0], direction: [0, 1, 0] });
    yield physics.despawn(1); // a job that writes
  });
});

defineConfig({ plugins: [contract.with({ size: 2, mode: 'b' })], render: { shadows: false } });
contract.with({ size: 'large' }); // an option of the wrong type
contract.with({ mode: 'c' }); // not one of the choices
contract.with({ colour: 1 }); // an option that is not there
defineConfig({ plugins: [], physics: { gravity: 9.8 } }); // an engine option of the wrong type

const game = await startGame({ plugins: [contract], play: true });
export const size: number = await game.inWorker(contract, (ctx, more) => ctx.options.size + more, 1);
export const bodies: number[] = await game.inWorker('typed', async (ctx, body) => ctx.store(body).all(), Body);
await game.inWorker(contract, (ctx, [x, y, z]) => ctx.grid.get(x, y, z), [0, 1, 0]);
await game.inWorker(contract, (ctx) => ctx.options.sise); // an option that is not there
await game.inWorker(contract, (_, more: number) => more, 'one'); // a wrong argument
export const mode: number = await game.inWorker(contract, (ctx) => ctx.options.mode); // a wrong result
