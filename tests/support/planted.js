/** Small plugins for `gable verify`: one for each kind of fault that it finds, and sound ones that come close to them. */
import { FAULTY_IN_COMPANY, NEIGHBOURS, SOUND_IN_COMPANY, shippedFiles } from './planted-company.js';
import { filesOf, placeIn } from './planted-files.js';
import { FAULTY_ONLINE, ONLINE_HELPERS, SOUND_ONLINE } from './planted-online.js';

/** Other plugins that the planted ones use. */
const HELPERS = {
  ...NEIGHBOURS,
  bell: {
    contract: 'workerService: service()',
    // It keeps its listeners in a plain list, so they stay when their plugin goes.
    worker: `const listeners = [];
      ctx.provide(() => ({ listen: (listener) => listeners.push(listener), tone: 3 }));
      ctx.system('simulate', () => listeners.forEach((listener) => listener()));`,
  },
  dice: {
    contract: 'workerService: service()',
    worker: `ctx.provide(() => ({ roll: () => Math.random() }));
      ctx.physics.spawn(ball(Date.now() % 7));
      setInterval(() => ctx.physics.spawn(ball(Math.random())), 900);`,
  },
  counter: {
    above: 'let made = 0;',
    worker: "ctx.system('simulate', (tick) => tick % 40 === 0 && ctx.physics.spawn(ball(made++ / 10)));",
  },
  chest: {
    needs: ['loot'],
    contract: 'requires: [loot]',
    onPress: 'ctx.physics.spawn(ball(ctx.use(loot).service.next()));',
  },
  till: {
    needs: ['purse'],
    contract: 'requires: [purse]',
    onPress: 'ctx.physics.spawn(ball(ctx.use(purse).service.next()));',
  },
  breaker: { worker: "ctx.system('simulate', (tick) => {\nif (tick === 60) throw new Error('Broken.');\n});" },
  spinner: { worker: "ctx.system('simulate', (tick) => {\nwhile (tick === 60);\n});" },
};

/** Each fails its `check` for its `cause`, and no other check unless `also` lists it. */
export const FAULTY = {
  ...FAULTY_IN_COMPANY,
  random: {
    check: 'replays',
    cause: 'Math.random',
    onPress: `ctx.counter('harmless', Math.random());
      ctx.physics.spawn(ball(Math.random())); // here`,
  },
  uuid: {
    check: 'replays',
    cause: 'crypto',
    worker: "const state = ctx.saved({ version: 1, initial: '' });",
    onPress: 'state.set(crypto.randomUUID()); // here',
  },
  cooldown: {
    check: 'replays',
    cause: 'Date.now',
    worker: 'const last = ctx.saved({ version: 1, initial: 0 });',
    onPress: `const now = Date.now(); // here
      if (now - last.value > 5000) last.set(now);`,
  },
  calendar: {
    check: 'replays',
    cause: 'new Date',
    onPress: 'ctx.physics.spawn(ball(new Date().getHours() / 9)); // here',
  },
  wobble: {
    check: 'replays',
    cause: 'performance.now',
    onPress: 'ctx.physics.spawn(ball(Math.sin(performance.now()))); // here',
  },
  fuse: {
    check: 'replays',
    cause: 'setTimeout',
    also: ['saves', 'switches'],
    onPress: "setTimeout(ctx.guard('fuse', () => ctx.physics.spawn(ball(0))), 300); // here",
  },
  sleeper: {
    check: 'replays',
    cause: 'setTimeout',
    also: ['switches'],
    above: 'const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms)); // here',
    onPress: 'sleep(200).then(() => ctx.physics.spawn(ball(0)));',
  },
  scout: {
    check: 'replays',
    cause: 'job',
    worker: `let found = 0;
      const scan = ctx.job('scan', function* () { // here
        for (let step = 0; step < 50; step++) yield found++;
      });`,
    onPress: 'scan.start();\nctx.physics.spawn(ball(found / 1000));',
  },
  framer: {
    check: 'replays',
    cause: 'publish system',
    worker: "let frames = 0;\nctx.system('publish', () => frames++); // here",
    onPress: 'ctx.physics.spawn(ball(frames / 1000));',
  },
  echo: {
    check: 'replays',
    cause: 'request in a replay',
    contract: 'ports: { shout: port.event(), reply: port.request() }',
    worker: 'ctx.ports.reply.answer(() => ctx.physics.spawn(ball(0)));',
    onPress: 'ctx.ports.shout.emit();',
    main: 'ctx.ports.shout.on(() => ctx.ports.reply.request());',
  },
  smuggler: {
    check: 'replays',
    cause: 'unknown',
    onPress:
      'globalThis.smuggled = (globalThis.smuggled ?? 0) + 1;\nctx.physics.spawn(ball(globalThis.smuggled / 100));',
  },
  // It does nothing without a player.
  aimer: {
    check: 'replays',
    cause: 'Math.random',
    onPress: 'if (ctx.focus() !== undefined) ctx.physics.spawn(ball(Math.random())); // here',
  },
  // These two do nothing until another plugin uses them.
  loot: {
    check: 'replays',
    cause: 'Math.random',
    worker: 'ctx.provide(() => ({ next: () => Math.random() })); // here',
  },
  purse: {
    check: 'saves',
    cause: 'state in a closure',
    worker: 'let coins = 0; // here\nctx.provide(() => ({ next: () => coins++ / 10 }));',
  },
  tally: {
    check: 'replays',
    cause: 'module state',
    above: 'let count = 0; // here',
    onPress: 'ctx.physics.spawn(ball(count++ / 10));',
  },
  twins: {
    check: 'saves',
    cause: 'spawn in setup',
    also: ['switches', 'restarts'],
    worker: 'ctx.physics.spawn(ball(0)); // here',
  },
  refill: {
    check: 'saves',
    cause: 'change in setup',
    also: ['switches'],
    worker: 'const lives = ctx.saved({ version: 1, initial: 0 });\nlives.set(3);',
    onPress: 'lives.set(lives.value - 1);',
  },
  closure: {
    check: 'saves',
    cause: 'state in a closure',
    worker: 'let thrown = 0; // here',
    onPress: 'ctx.physics.spawn(ball(thrown++ / 10));',
  },
  points: {
    check: 'saves',
    cause: 'state in a closure',
    contract: 'ports: { score: port.state(0) }',
    worker: 'let { value: score } = ctx.saved({ version: 1, initial: 0 }); // here',
    onPress: 'ctx.ports.score.set(++score);',
  },
  fleeting: {
    check: 'saves',
    cause: 'unsaved component',
    exported: "export const Age = component('Age', { ticks: 0 });",
    worker: `const ages = ctx.store(shared.Age);
      ctx.system('simulate', () => {
        for (const entity of ages.all()) {
          ages.set(entity, { ticks: ages.get(entity).ticks + 1 });
          if (ages.get(entity).ticks > 30) ctx.physics.despawn(entity);
        }
      });`,
    onPress: 'ages.add(ctx.physics.spawn(ball(0)));',
  },
  pulse: { check: 'switches', cause: 'setInterval', main: "setInterval(() => ctx.counter('pulse', 1), 5000); // here" },
  heartbeat: { check: 'switches', cause: 'setInterval', worker: 'setInterval(() => {}, 5000); // here' },
  reminder: {
    check: 'switches',
    cause: 'setTimeout',
    main: "ctx.input.button('remind').onPress(() => setTimeout(() => {}, 600_000)); // here",
  },
  eavesdrop: {
    check: 'switches',
    cause: 'listener',
    needs: ['bell'],
    contract: 'requires: [bell]',
    worker: "ctx.use(bell).service.listen(() => ctx.counter('rung', 1)); // here",
  },
  farewell: {
    check: 'switches',
    cause: 'entity',
    also: ['saves'],
    worker: 'ctx.onDispose(() => ctx.entities.create()); // here',
  },
  grudge: { check: 'switches', cause: 'error', main: "ctx.onDispose(() => {\nthrow new Error('No.'); // here\n});" },
  once: {
    check: 'restarts',
    cause: 'module state',
    above: 'let isDone = false;',
    worker: `if (!isDone && ctx.markers.length > 0) {
        isDone = true;
        ctx.physics.spawn(ball(0)); // here
      }`,
  },
  salt: {
    check: 'restarts',
    cause: 'module state',
    above: 'const salt = Math.random(); // here',
    onPress: 'ctx.physics.spawn(ball(salt));',
  },
  sneak: { check: 'starts', cause: 'undeclared service', needs: ['bell'], worker: 'ctx.use(bell); // here' },
  hopeful: {
    check: 'starts',
    cause: 'undeclared service',
    contract: "optional: ['bell']",
    onPress: "ctx.physics.spawn(ball(ctx.find('bell').service.tone)); // here",
  },
  unlisted: {
    check: 'starts',
    cause: 'undeclared component',
    exported: "export const Gold = component('Gold', { coins: 0 }, { saved: true });",
    worker: 'ctx.store(shared.Gold); // here',
  },
  browser: { check: 'starts', cause: 'needs a browser', aboveMain: 'window.planted = 1; // here', main: 'ctx.id;' },
  stillborn: { check: 'starts', cause: 'error', above: "JSON.parse('{'); // here", worker: 'ctx.id;' },
  thrower: { check: 'plays', cause: 'error', onPress: 'ctx.markers[9].kind.trim(); // here' },
  typo: {
    check: 'plays',
    cause: 'undefined action',
    worker: "ctx.system('simulate', () => ctx.actions.down('fier'));",
  },
  hoarder: {
    check: 'plays',
    cause: 'warning',
    also: ['saves'],
    worker: 'const state = ctx.saved({ version: 1, initial: {} });',
    onPress: 'state.value.items = new Set();',
  },
  loop: { check: 'plays', cause: 'endless loop', onPress: 'while (tick > 0); // here' },
  freeze: {
    check: 'plays',
    cause: 'endless loop',
    main: "ctx.command('freeze', { help: '', run() {\nwhile (ctx.id); // here\n} });",
  },
  chore: {
    check: 'starts',
    cause: 'endless loop',
    // A job that yields at once is seldom caught in its own code, and then at either of its two lines.
    isPlaceOpen: true,
    worker: "ctx.job('chore', function* () {\nwhile (true) yield;\n}).start();",
  },
  hog: {
    check: 'budget',
    cause: 'over budget',
    worker: `ctx.system('simulate', () => {
        const until = performance.now() + 2;
        while (performance.now() < until);
      });`,
  },
};

/** These fail only after a while. */
export const FAULTY_LATE = {
  meteor: {
    check: 'replays',
    cause: 'Math.random',
    worker: "ctx.system('simulate', (tick) => tick % 3600 === 0 && ctx.physics.spawn(ball(Math.random()))); // here",
  },
  waves: {
    check: 'saves',
    cause: 'state in a closure',
    worker:
      "let waited = 0; // here\nctx.system('simulate', () => ++waited % 1200 === 0 && ctx.physics.spawn(ball(0)));",
  },
};

/** These fail only on a page. `litter` has one of each leftover. */
export const FAULTY_ON_PAGE = {
  litter: {
    main: `if (!ctx.canvas) return;
      window.addEventListener('resize', () => {}); // listener
      document.body.append(document.createElement('div')); // element
      new ResizeObserver(() => {}).observe(ctx.canvas); // observer
      setInterval(() => {}, 1000); // setInterval
      const spin = () => requestAnimationFrame(spin); // requestAnimationFrame
      spin();`,
  },
  graffiti: {
    main: `if (!ctx.canvas) return;
      window.onkeydown = () => {}; // listener
      document.body.insertAdjacentHTML('beforeend', '<p>Hello</p>'); // element`,
  },
  kiosk: {
    aboveMain: "import { useUi } from '@gable/ui';\nimport { jsx } from '@gable/ui/jsx-runtime';",
    main: `const order = () => setInterval(() => {}, 1000); // here
      useUi(ctx)?.panel('top-left', () => jsx('button', { onClick: () => location.reload(), children: 'Quit' }));
      useUi(ctx)?.panel('top-right', () => jsx('button', { onClick: order, children: 'Order' }));`,
  },
  painter: { main: "ctx.system('draw', () => ctx.canvas.paint()); // here" },
  statue: { main: "ctx.system('draw', () => {\nwhile (ctx.canvas); // here\n});" },
};

export const SOUND = {
  ...SOUND_IN_COMPANY,
  // Chance, the clock and caches are fine where the simulation does not depend on them.
  careful: {
    contract: 'ports: { spark: port.event(), count: port.state(0) }',
    above: 'const squares = new Map();',
    worker: `const state = ctx.saved({ version: 1, initial: { first: 0, count: 0 } });
      if (!ctx.entities.exists(state.value.first)) state.set({ ...state.value, first: ctx.physics.spawn(ball(0)) });
      let count = state.value.count;
      let slowest = 0;`,
    onPress: `const began = performance.now();
      count++;
      if (!squares.has(count)) squares.set(count, count * count);
      state.value.count = count;
      ctx.physics.spawn(ball(ctx.random() + squares.get(count) / 1000));
      ctx.ports.spark.emit(Math.random());
      ctx.ports.count.set(count);
      slowest = Math.max(slowest, performance.now() - began);`,
    main: `const timer = setInterval(() => {}, 1000);
      ctx.onDispose(() => clearInterval(timer));
      if (!ctx.canvas) return;
      const ending = new AbortController();
      const panel = document.createElement('button');
      const observer = new ResizeObserver(() => {});
      const onKey = () => {};
      window.addEventListener('resize', () => {}, { signal: ending.signal });
      document.addEventListener('keydown', onKey, true);
      panel.addEventListener('click', () => {});
      document.body.append(panel);
      observer.observe(ctx.canvas);
      ctx.onDispose(() => {
        ending.abort();
        document.removeEventListener('keydown', onKey, { capture: true });
        panel.remove();
        observer.disconnect();
      });`,
  },
  commands: {
    main: `ctx.command('fussy', { help: '', args: [arg.text('KEY')], run() { throw new GableError('No such key.'); } });
      ctx.command('afresh', { help: '', run: () => ctx.map.open() });
      ctx.command('export', { help: '', run: () => ctx.files.write('exported.txt', 'text') });
      ctx.command('never', { help: '', run: () => new Promise(() => {}) });
      ctx.command('big', { help: '', args: [arg.integer('N', { min: 50 }), arg.choice('A', ['up', 'down'])], run() {} });`,
  },
  // It removes its entities as it stops, which a load does not do.
  tidy: {
    worker: `const mine = ctx.saved({ version: 1, initial: [] });
      ctx.onDispose(() => mine.value.filter(ctx.entities.exists).forEach(ctx.physics.despawn));`,
    onPress: 'mine.set([...mine.value, ctx.physics.spawn(ball(ctx.random()))]);',
  },
  // Its setup replaces its entities by new ones in the same places.
  mason: {
    exported: "export const Post = component('Post', {}, { saved: true });",
    contract: 'components: [Post]',
    worker: `const posts = ctx.store(shared.Post);
      for (const post of posts.all()) ctx.physics.despawn(post);
      posts.add(ctx.physics.spawn({ ...ball(5), kind: 'fixed' }));`,
  },
  // The plugin that it requires has nearly every fault.
  gambler: {
    needs: ['dice'],
    contract: 'requires: [dice]',
    onPress: 'ctx.physics.spawn(ball(ctx.use(dice).service.roll()));',
  },
};

/** These have no fault of their own, and another plugin keeps some checks from being tried. */
export const UNLUCKY = {
  victim: { needs: ['breaker'], contract: 'requires: [breaker]', onPress: 'ctx.physics.spawn(ball(0));' },
  waiter: { needs: ['spinner'], contract: 'requires: [spinner]', onPress: 'ctx.physics.spawn(ball(0));' },
  bystander: { needs: ['counter'], contract: 'requires: [counter]', onPress: 'ctx.physics.spawn(ball(3));' },
};

/** Nothing sends on its port, so its fault is out of reach. */
export const UNREACHED = {
  shop: {
    contract: 'ports: { buy: port.command() }',
    worker: 'ctx.ports.buy.on(() => ctx.physics.spawn(ball(Math.random()))); // here',
  },
};

const ONLINE = { ...ONLINE_HELPERS, ...FAULTY_ONLINE, ...SOUND_ONLINE };
const ALL = { ...ONLINE, ...HELPERS, ...UNREACHED, ...FAULTY_LATE, ...FAULTY, ...FAULTY_ON_PAGE, ...SOUND, ...UNLUCKY };

/** The files of these plugins. */
export function plantedFiles(...ids) {
  return Object.assign({}, ...ids.map((id) => filesOf(id, ALL[id])));
}

export const everyPlantedFile = () => ({ ...plantedFiles(...Object.keys(ALL)), ...shippedFiles() });

/** Like `src/random/worker.js:9`, for the plugin's line that ends in this comment. */
export const markedPlace = (id, mark = 'here') => placeIn(filesOf(id, ALL[id]), mark);
