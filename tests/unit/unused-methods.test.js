import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { withoutUnusedMethods } from '../../packages/cli/dist/vite/unused-methods.js';

const LIBRARY = `
  /** Café ☕ 𝄞 */
  class Body {
    constructor() { this.wake(); }
    wake() {}
    get mass() { return this.weigh(); }
    set mass(value) {}
    weigh() { return 3; }
    static byString() {}
    melt() { this.drip(); }
    drip() { this.melt(); }
    free() {}
    [Symbol.iterator]() {}
  }
  Body.prototype.dispose = Body.prototype.free;
  Body`;

const trimmed = withoutUnusedMethods(LIBRARY, ['new Body().mass', 'Body["byString"]()']);

test('methods stay if a user, the library or a method that stays names them', () => {
  const Body = runInNewContext(trimmed);
  const names = Object.getOwnPropertyNames(Body.prototype);
  expect(names).toEqual(['constructor', 'wake', 'mass', 'weigh', 'free', 'dispose']);
  expect(new Body().mass).toBe(3);
  expect(Body.byString).toBeTypeOf('function');
});

test('what stays keeps its place', () => {
  const lengths = (source) => source.split('\n').map((line) => line.length);
  expect(lengths(trimmed)).toEqual(lengths(LIBRARY));
});
