import type { Dial } from './session.ts';

/** Holds back all that goes either way by half of the milliseconds, and keeps its order. */
export function withLag(dial: Dial, milliseconds: number): Dial {
  const later = (work: () => void) => void setTimeout(work, milliseconds / 2);
  return async (listener) => {
    const channel = await dial({
      received: (bytes) => later(() => listener.received(bytes)),
      closed: (ending) => later(() => listener.closed(ending)),
    });
    return {
      send: (bytes) => later(() => channel.send(bytes)),
      close: (ending) => later(() => channel.close(ending)),
      get buffered() {
        return channel.buffered;
      },
    };
  };
}
