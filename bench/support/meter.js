/**
 * Runs in each page before its own script. It times every animation frame, timer and event listener, with the promises
 * that they settle. A trace would count the same things, but slows them all down.
 */
export function installMeter() {
  const clock = performance.now.bind(performance);
  const request = requestAnimationFrame;
  const settled = Promise.resolve();
  let spent = 0;
  let since = NaN;
  let hops = 0;
  let held;

  // The clock stops after this many turns of the microtask queue, which is deeper than either engine's promises go.
  const TURNS = 16;
  function hop() {
    hops--;
    if (hops > 0) {
      void settled.then(hop);
      return;
    }
    spent += clock() - since;
    since = NaN;
  }
  const timed = (callback) =>
    function (...args) {
      if (Number.isNaN(since)) since = clock();
      try {
        return callback.apply(this, args);
      } finally {
        if (hops === 0) void settled.then(hop);
        hops = TURNS;
      }
    };

  window.requestAnimationFrame = (callback) => (held ? held.push(callback) : request(timed(callback)));
  for (const name of ['setTimeout', 'setInterval']) {
    const original = window[name];
    window[name] = (callback, ...rest) => original(timed(callback), ...rest);
  }
  const wrappers = new WeakMap();
  for (const name of ['addEventListener', 'removeEventListener']) {
    const original = EventTarget.prototype[name];
    EventTarget.prototype[name] = function (type, listener, options) {
      if (typeof listener === 'function' && !wrappers.has(listener)) wrappers.set(listener, timed(listener));
      return original.call(this ?? window, type, wrappers.get(listener) ?? listener, options);
    };
  }
  const { set } = Object.getOwnPropertyDescriptor(MessagePort.prototype, 'onmessage');
  Object.defineProperty(MessagePort.prototype, 'onmessage', {
    set(listener) {
      set.call(this, timed(listener));
    },
  });

  window.meter = {
    /** Holds back the page's frames, so that it costs nothing while the other is measured. */
    hold(on) {
      const waiting = held;
      held = on ? (held ?? []) : undefined;
      if (!on) waiting?.forEach((callback) => window.requestAnimationFrame(callback));
    },
    /** Resolves to the milliseconds of script in each of so many frames. `each` is timed with them, and `note` is not. */
    frames: (count, each, note) =>
      new Promise((resolve) => {
        const times = [];
        const work = each && timed(each);
        let frame = -1;
        function step() {
          if (frame >= 0) times.push(spent);
          spent = 0;
          frame++;
          if (frame === count) return resolve(times);
          request(step);
          note?.();
          work?.(frame);
        }
        request(step);
      }),
  };
}
