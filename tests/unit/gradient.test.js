import { gradient } from '@gable/render';
import { expect, test } from 'vitest';

const COLOURS = ['#000000', '#ff0010', '#ffffff'];

test.for([
  [-1, '#000000'],
  [0.25, '#800008'],
  [0.5, '#ff0010'],
  [1, '#ffffff'],
  [7, '#ffffff'],
])('a gradient at %d is %s', ([share, colour]) => {
  expect(gradient(COLOURS, share)).toBe(colour);
});

test('a gradient refuses what is not a list of colours and a number', () => {
  expect(() => gradient([], 0)).toThrow('at least one colour');
  expect(() => gradient(['red'], 0)).toThrow('each colour of a gradient');
  expect(() => gradient(COLOURS, NaN)).toThrow('share');
});
