import { MessageChannel } from 'node:worker_threads';
import { onTestFinished, vi } from 'vitest';

/**
 * A worker that speaks Comlink's protocol and simulates nothing, for tests of what the other side sends and when.
 * `batches` lists what it was sent. While `stalled` it answers only when `answer` is called.
 */
export function scriptedWorker({ stalled = false, ready = true, processorTime } = {}) {
  const events = new EventTarget();
  const unanswered = [];
  let tick = 0;
  const emit = (type, fields) => events.dispatchEvent(Object.assign(new Event(type), fields));
  const worker = {
    batches: [],
    stalled,
    terminated: false,
    signal: (data) => emit('message', { data }),
    crash: (message) => emit('error', { message }),
    answer(extra = {}) {
      const { id, batch } = unanswered.shift();
      tick = (batch.start?.map.tick ?? tick) + batch.ticks;
      worker.signal({ id, type: 'RAW', value: { tick, ...extra } });
    },
    postMessage({ id, argumentList }) {
      const batch = structuredClone(argumentList[0].value);
      worker.batches.push(batch);
      unanswered.push({ id, batch });
      if (!worker.stalled) queueMicrotask(() => worker.answer());
    },
    addEventListener: (type, listener) => events.addEventListener(type, listener),
    removeEventListener: (type, listener) => events.removeEventListener(type, listener),
    terminate() {
      worker.terminated = true;
    },
    ...(processorTime && { processorTime }),
  };
  if (ready) queueMicrotask(() => worker.signal({ gable: 'ready' }));
  return worker;
}

/** Lets every promise that can settle do so. It uses no timer, so it also works while those are faked. */
export function breathe() {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => port1.once('message', resolve)).finally(() => port1.close());
}

/** The watchdog counts with an interval, which the test then moves by hand. */
export function fakeIntervals() {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  onTestFinished(() => vi.useRealTimers());
}
