import { expect, test } from 'vitest';
import { pluginNames } from '../../packages/cli/dist/project/plugin-names.js';

test.for([
  ['jump-pad', 'gable-plugin-jump-pad'],
  ['gable-plugin-jump-pad', 'gable-plugin-jump-pad'],
  ['../plugins/Gable-Plugin-JumpPad/', 'gable-plugin-jump-pad'],
  ['plugin-jump_pad', 'gable-plugin-jump-pad'],
  ['gable-plugin-gable-plugin-Jümp Pad', 'gable-plugin-jump-pad'],
  ['@Ada/gable-plugin-jump-pad', '@ada/gable-plugin-jump-pad'],
  ['packages/@ada/jump-pad', '@ada/gable-plugin-jump-pad'],
])('a new plugin in %s is the package %s', ([folder, packageName]) => {
  expect(pluginNames(folder)).toEqual({ id: 'jump-pad', packageName });
});

test.for([
  ['gable-plugin', "cannot be a plugin's id"],
  ['3d', 'start with a letter'],
  ['дверь', 'Use Latin letters'],
  ['gable-plugin-ui', 'is a part of the engine'],
  ['@gable/plugin-door', "is the engine's"],
])('a new plugin cannot be called %s', ([folder, cause]) => {
  expect(() => pluginNames(folder)).toThrow(cause);
});

test('a plugin that is only called "plugin" keeps that name', () => {
  expect(pluginNames('plugin').id).toBe('plugin');
});
