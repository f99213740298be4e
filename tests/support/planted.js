/** Small plugins for `gable verify`: one for each kind of fault that it finds, and sound ones that come close to them. */

const IMPORTS = {
  contract: "import { component, definePlugin, port, service } from '@gable/core';",
  main: "import { GableError, arg, defineMain } from '@gable/core';\nimport contract from './contract.js';",
  worker: `import { Body, Hooks } from '@gable/core';
import { defineWorker } from '@gable/physics-worker';
import contract, * as shared from './contract.js';
const ball = (x) => ({ kind: 'dynamic', shape: { type: 'ball', radius: 0.3 }, position: [x, 4, 0] });`,
};

/**
 * The files of a plugin. `worker` and `main` are the bodies of its setups, and `above` and `aboveMain` go before them.
 * `onPress` runs in the worker when the plugin's action is pressed. A line that ends in `// here` is the one at fault.
 */
function filesOf(id, { contract = '', exported = '', needs = [], above = '', aboveMain = '', onPress, ...halves }) {
  const imports = needs.map((other) => `import ${other} from '../${other}/contract.js';`).join('\n');
  const system = `ctx.system('simulate', (tick) => {\nif (!ctx.actions.pressed('${id}')) return;\n${onPress}\n});`;
  const worker = [halves.worker, onPress && system].filter(Boolean).join('\n');
  const main = [onPress && `ctx.input.button('${id}');`, halves.main].filter(Boolean).join('\n');
  const half = (thread, define, before, body) =>
    body && {
      [`src/${id}/${thread}.js`]: `${IMPORTS[thread]}\n${imports}\n${before}\nexport default ${define}(contract, (ctx) => {\n${body}\n});\n`,
    };
  return {
    [`src/${id}/contract.js`]: `${IMPORTS.contract}\n${imports}\n${exported}
export default definePlugin({ id: '${id}', source: import.meta.url, ${contract} });\n`,
    ...half('worker', 'defineWorker', above, worker),
    ...half('main', 'defineMain', aboveMain, main),
  };
}

/** Other plugins that the planted ones use. */
const HELPERS = {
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
  breaker: { worker: "ctx.system('simulate', (tick) => {\nif (tick === 60) throw new Error('Broken.');\n});" },
  spinner: { worker: "ctx.system('simulate', (tick) => {\nwhile (tick === 60);\n});" },
};

/** Each fails its `check` for its `cause`, and no other check unless `also` lists it. */
export const FAULTY = {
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
    worker: 'let score = 0; // here',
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
  loop: { check: 'plays', cause: 'endless loop', onPress: 'while (tick > 0); // here' },
  freeze: {
    check: 'plays',
    cause: 'endless loop',
    main: "ctx.command('freeze', { help: '', run() {\nwhile (ctx.id); // here\n} });",
  },
  chore: {
    check: 'starts',
    cause: 'endless loop',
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
  painter: { main: "ctx.system('draw', () => ctx.canvas.paint()); // here" },
  statue: { main: "ctx.system('draw', () => {\nwhile (ctx.canvas); // here\n});" },
};

export const SOUND = {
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

const ALL = { ...HELPERS, ...FAULTY, ...FAULTY_ON_PAGE, ...SOUND, ...UNLUCKY };

/** The files of these plugins and of the helpers. */
export function plantedFiles(...ids) {
  const files = [...Object.keys(HELPERS), ...ids].map((id) => filesOf(id, ALL[id]));
  return Object.assign({}, ...files);
}

/** Like `src/random/worker.js:9`, for the plugin's line that ends in this comment. */
export function markedPlace(id, mark = 'here') {
  for (const [file, text] of Object.entries(filesOf(id, ALL[id]))) {
    const index = text.split('\n').findIndex((line) => line.endsWith(`// ${mark}`));
    if (index >= 0) return `${file}:${index + 1}`;
  }
  return undefined;
}
