import { type Dispose, definePlugin, port, service } from '@gable/core';

export interface Score {
  /** Adds points, times every multiplier. */
  award(points: number): void;
  /** Calls the listener with the new total after each award. */
  onAward(listener: (total: number) => unknown): Dispose;
  /** Multiplies awards until the result is called, or the calling plugin stops. */
  addMultiplier(factor: number): Dispose;
}

export default definePlugin({
  id: 'score',
  source: import.meta.url,
  ports: { total: port.state(0) },
  workerService: service<Score>(),
});
