/** Small plugins for the online check of `gable verify`. Each of them is sound when it is played alone. */

const lamp = (id) => `export const Lamp = component('${id}.Lamp', { level: 0 }, { replicated: true, saved: true });`;
const LAMP_SETUP = `const lamps = ctx.store(shared.Lamp);
  if (ctx.side !== 'replica' && lamps.all().length === 0) lamps.add(ctx.entities.create());`;
const sender = (id, payload) =>
  `ctx.command('${id}', { help: 'Sends.', args: [], run: () => ctx.ports.ring.send(${payload}) });`;

export const ONLINE_HELPERS = {
  almanac: { contract: 'workerService: service()', worker: 'ctx.provide(() => ({ day: () => 1 }));' },
  lens: { contract: "runs: 'viewer', workerService: service()", worker: 'ctx.provide(() => ({ zoom: () => 1 }));' },
};

/** Each fails the check for its `cause`, with a text that matches `says`. */
export const FAULTY_ONLINE = {
  hermit: {
    cause: 'error',
    says: /in simulate on the server.*: Too many/,
    worker: `ctx.system('simulate', () => {
      if (ctx.players.all.length > 1) throw new Error('Too many.'); // here
    });`,
  },
  amnesiac: {
    cause: 'error',
    says: /in simulate in the \w+'s replica/,
    contract: "runs: 'both'",
    worker: `const state = ctx.saved({ version: 1, initial: {} });
      if (ctx.side !== 'replica' && !state.value.rules) state.set({ rules: { speed: 1 } });
      ctx.system('simulate', () => ctx.counter('speed', state.value.rules.speed)); // here`,
  },
  vandal: {
    cause: 'viewer changes the world',
    says: /changes the voxels/,
    contract: "runs: 'viewer', ports: { ring: port.command() }",
    main: sender('vandal', ''),
    worker: "ctx.ports.ring.on(() => ctx.voxels.edit({ cell: [9, 9, 9], block: 'stone' })); // here",
  },
  conjurer: {
    cause: 'viewer changes the world',
    says: /makes or destroys an entity/,
    contract: "runs: 'viewer'",
    onPress: 'ctx.physics.spawn(ball(1)); // here',
  },
  dimmer: {
    cause: 'replica differs',
    says: /dimmer.Lamp.level of entity \d+ is 5 on the server, and 0 in the host's replica/,
    exported: lamp('dimmer'),
    contract: "runs: 'both', components: [Lamp]",
    worker: `${LAMP_SETUP}
      const level = ctx.saved({ version: 1, initial: 0 });
      if (ctx.side !== 'replica' && level.value === 0) level.set(5);
      ctx.system('simulate', () => {
        for (const entity of lamps.all()) lamps.set(entity, { level: level.value }); // here
      });`,
  },
  tourist: {
    cause: 'service elsewhere',
    says: /service of "almanac", which runs only on the server/,
    needs: ['almanac'],
    contract: "runs: 'both', requires: [almanac]",
    onPress: "ctx.counter('day', ctx.use(almanac).service.day()); // here",
  },
  voyeur: {
    cause: 'service elsewhere',
    says: /service of "lens", which runs only in the players' replicas/,
    needs: ['lens'],
    contract: 'requires: [lens]',
    worker: "ctx.counter('zoom', ctx.use(lens).service.zoom()); // here",
  },
  trusting: {
    cause: 'no schema',
    says: /"ring" is open to anyone and has no schema, but it carries a payload, like 3/,
    contract: "ports: {\nring: port.command({ from: 'anyone' }), // here\n}",
    main: sender('trusting', '3'),
    worker: "ctx.ports.ring.on((times) => ctx.counter('rings', times));",
  },
  // The play sends nothing through this port, so its shape has to be found from the schema.
  gullible: {
    cause: 'handler throws',
    says: /The handler of "ring" throws on \{ bell: .*, which a guest can send/,
    exported: `function schema(given) {
      const { bell, how, at } = check.record('It', given);
      check.choice('how', how, ['gently', 'loudly']);
      return { bell: check.integer('bell', bell), at: check.cell('at', check.record('at', at).cell) };
    }`,
    contract: "ports: { ring: port.request({ from: 'anyone', schema }) }",
    worker: `const bells = [{ tone: 1 }, { tone: 2 }];
      ctx.ports.ring.answer(async ({ bell }) => bells[bell].tone); // here`,
  },
};

export const SOUND_ONLINE = {
  // It refuses what it does not like, takes an empty message, and keeps to its side. Its lamp never rests.
  polite: {
    needs: ['almanac'],
    exported: lamp('polite'),
    contract: `runs: 'both', requires: [almanac], components: [Lamp], ports: {
      ring: port.command({ from: 'anyone' }),
      ask: port.request({ from: 'anyone', schema: (given) => check.integer('It', given) }),
    }`,
    main: sender('polite', ''),
    worker: `${LAMP_SETUP}
      const calendar = ctx.use(almanac).service;
      ctx.ports.ring.on(() => ctx.physics.spawn(ball(ctx.random())));
      ctx.ports.ask.answer((bell) => {
        if (bell !== 1) throw new GableError('There is no such bell.');
      });
      ctx.system('simulate', (tick) => {
        if (ctx.side !== 'replica') for (const entity of lamps.all()) lamps.set(entity, { level: (tick % 4) * calendar.day() });
      });`,
  },
  // It declares nothing, and takes for granted that it may do anything.
  bossy: {
    contract: 'ports: { ring: port.request() }',
    worker: 'ctx.ports.ring.answer(() => 1);',
    main: `ctx.command('bossy', { help: 'Asks.', args: [], run() {
      ctx.ports.ring.request().catch(ctx.guard('answer', (error) => {
        if (error.message.includes('may use')) throw new Error('Unheard of.');
      }));
    } });`,
  },
};
