import { component, definePlugin, option } from '@gable/core';
import { resolvePlugins } from '@gable/core/host';
import { expect, test } from 'vitest';

const plugin = (id, rest) => definePlugin({ id, source: import.meta.url, ...rest });
const order = (...entries) =>
  resolvePlugins(entries.map((entry) => (entry.contract ? entry : entry.with({})))).map(({ contract }) => contract.id);

test('dependencies run first, and otherwise the order is as listed', () => {
  const base = plugin('base');
  expect(
    order(
      plugin('z'),
      plugin('top', { requires: [base], optional: ['extra', 'absent'] }),
      plugin('a'),
      plugin('extra'),
      base,
    ),
  ).toEqual(['z', 'base', 'extra', 'top', 'a']);
});

test('two plugins may each be optional to the other', () => {
  expect(order(plugin('a', { optional: ['b'] }), plugin('b', { optional: ['a'] }))).toEqual(['b', 'a']);
});

test('mistakes in the list stop the start with the plugin and the fix', () => {
  const sized = plugin('sized', {
    options: { size: option.number(1, { min: 0, max: 9 }), mode: option.choice('fast', ['fast', 'slow']) },
  });
  const Twin = component('Twin', {});
  expect(() => order(plugin('a'), plugin('a'))).toThrow('Two plugins have the id "a". List it once');
  expect(() => order(plugin('a', { requires: [plugin('b')] }))).toThrow(
    'Plugin "a" requires "b", which is not in this build. Add "b"',
  );
  expect(() => order(plugin('a', { requires: [plugin('b')] }), plugin('b', { requires: [plugin('a')] }))).toThrow(
    '"a" requires "b" requires "a". Make one of these optional',
  );
  expect(() => order(sized.with({ sise: 2 }))).toThrow('Plugin "sized" has no option "sise". Did you mean "size"?');
  expect(() => order(sized.with({ size: 10 }))).toThrow('sized.size must be a number from 0 to 9, not 10');
  expect(() => order(sized.with({ mode: 'slo' }))).toThrow('sized.mode cannot be "slo". Did you mean "slow"?');
  expect(() => order(plugin('a', { components: [Twin] }), plugin('b', { components: [Twin] }))).toThrow(
    '"a" and "b" both define the component "Twin"',
  );
  expect(() => plugin('Not An Id')).toThrow('Use lower-case words and hyphens');
  expect(() => component('Odd', { data: 1 })).toThrow('Rename it');
});
