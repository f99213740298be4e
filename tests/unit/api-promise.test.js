import { describe, expect, test } from 'vitest';
import { breaksBetween } from '../../scripts/api/compare.mjs';
import { Declarations } from '../../scripts/api/declarations.mjs';
import { namesLost } from '../../scripts/api/names.mjs';
import { readRelease } from '../../scripts/api/releases.mjs';
import { inRepository } from '../support/command.js';

const release = readRelease(inRepository('api/released/0.1.0'));
const { entries } = release.declarations;

/** The breaks if the release's own declarations were edited. Each edit is a file under packages/, a text in it, and its replacement. */
function breaksAfter(...edits) {
  const files = new Map(release.files);
  for (const [name, from, to] of edits) {
    const file = `packages/${name.replace(/^((?:plugins\/)?[^/]+)/, '$1/dist')}.d.ts`;
    const text = files.get(file) ?? '';
    if (!text.includes(from)) throw new Error(`${file} does not hold ${from}`);
    files.set(file, text.replace(from, to));
  }
  return breaksBetween(release.declarations, new Declarations(entries, (file) => files.get(file)));
}

const API = 'physics-worker/physics/api';
const BUILDER = 'plugins/builder/contract';
const MAP = 'core/map/map';
const TYPES = 'core/physics/types';

describe('the check of declarations fails on', () => {
  test.for([
    ['a lost function', 'physics-worker/index', 'Flood, floodFill', 'Flood', 'no longer exports floodFill'],
    ['a lost type', 'physics-worker/index', 'Job, JobOptions', 'Job', 'no longer exports JobOptions'],
    [
      'a class that is only a type now',
      'core/index',
      'export { MapBuilder',
      'export type { MapBuilder',
      'exports MapBuilder',
    ],
    ['a loss in a namespace', 'core/check', 'function vector', 'function triple', 'check no longer exports vector'],
    ["a library's export that is gone", 'ui/index', 'batch, ', '', 'no longer exports batch'],
    ['a lost method', API, 'despawn(entity: Entity): void;', '', 'Physics.despawn is gone'],
    ['a lost optional member', MAP, 'readonly name?: string;', '', 'Marker.name is gone'],
    ['a lost static member', 'core/map/builder', 'static readonly', 'private static readonly', 'MOST_CHUNKS is gone'],
    ['a lost parent', API, 'Physics extends ReadonlyPhysics', 'Physics', 'Physics.raycast is gone'],
    ['a lost option', BUILDER, 'cooldown:', 'pause:', 'cooldown is gone'],
    ['a lost option of the config', 'core/physics/contract', 'gravity:', 'pull:', 'gravity is gone'],
    ['a lost port', BUILDER, 'wantsPlan:', 'asksPlan:', 'wantsPlan is gone'],
    ['a lost field of a payload', BUILDER, 'platform: Entity;', '', 'built.platform is gone'],
    ['a lost setting of the config', 'cli/config/types', 'watchdog?', 'patience?', 'watchdog is gone'],
    ['a lost optional parameter', API, ', rotation?: Quat): void', '): void', 'teleport has lost a parameter'],
    ['a lost case of a union', BUILDER, " | 'no headroom'", '', 'Refusal has another type'],
    ['a port of another kind', BUILDER, '"input"', '"command"', 'wantsPlan has another type'],
    ['an option of another type', BUILDER, 'Option<boolean>', 'Option<string>', 'repeat has another type'],
    [
      'another result',
      API,
      'massOf(entity: Entity): number',
      'massOf(entity: Entity): Promise<number>',
      'massOf() has another',
    ],
    [
      'a result that may now be null',
      API,
      'lowestFixed(): number',
      'lowestFixed(): number | null',
      'lowestFixed() may now',
    ],
    [
      'another parameter',
      API,
      'layersMeeting(layer: string)',
      'layersMeeting(layer: number)',
      '(parameter 1) has another',
    ],
    ['a new required parameter', API, 'lowestFixed()', 'lowestFixed(layer: string)', 'must be optional'],
    [
      'a new required field of what programs make',
      MAP,
      'readonly kind: string;',
      '$& readonly id: number;',
      'Marker.id is new',
    ],
    [
      'a new required method of what programs make',
      'physics-worker/grid/generator',
      'readonly top: number;',
      '$& end(): void;',
      'Land.end is new',
    ],
    ['a field that was optional', MAP, 'name?: string', 'name: string', 'no longer optional'],
    ['a field that may now be missing', BUILDER, 'resting:', 'resting?:', 'may now be missing'],
    ['a field that is now read-only', 'physics-worker/grid/flood', 'count: number', 'readonly $&', 'now read-only'],
  ])('%s', ([, file, from, to, message]) => {
    expect(breaksAfter([file, from, to])).toContainEqual(expect.stringContaining(message));
  });

  test('a lost entry', () => {
    const { '@gable/cli/testing': _, ...fewer } = entries;
    const current = new Declarations(fewer, (file) => release.files.get(file));
    expect(breaksBetween(release.declarations, current)).toEqual(['@gable/cli/testing can no longer be imported.']);
  });
});

describe('the check of declarations passes', () => {
  test.for([
    ['no change', MAP, '', ''],
    ['a new export', BUILDER, 'export default', 'export declare const MOST: number; $&'],
    ['a new method of a service', BUILDER, 'platforms(): Entity[];', '$& count(): number;'],
    [
      'a new member of a context',
      'physics-worker/sim/context',
      'readonly cells: Cells;',
      '$& readonly players: string[];',
    ],
    [
      'a new method of what programs only hand back',
      'physics-worker/grid/grid',
      'readonly endless: boolean;',
      '$& top(): number;',
    ],
    ['a new field of a result', BUILDER, 'readonly resting: boolean;', '$& readonly cost: number;'],
    ['a new optional field', MAP, 'readonly kind: string;', '$& readonly id?: number;'],
    ['a new option', BUILDER, 'cooldown:', 'reach: import("@gable/core").Option<number>; $&'],
    ['a new option of the config', 'core/physics/contract', 'gravity:', 'wind: import("../index.ts").Option<Vec3>; $&'],
    ['a new optional parameter', API, 'lowestFixed()', 'lowestFixed(layer?: string)'],
    ['a new parameter of a callback', API, '(contact: Contact)', '(contact: Contact, tick: number)'],
    ['a new overload', API, 'lowestFixed(): number;', '$& lowestFixed(all: true): number[];'],
    ['a parameter that takes more', API, 'layersMeeting(layer: string)', 'layersMeeting(name: string | string[])'],
    ['a result where there was none', API, 'despawn(entity: Entity): void', 'despawn(entity: Entity): boolean'],
    ['a new variant', TYPES, "type: 'ball';", "type: 'cone'; } | { readonly $&"],
    ['other private members', 'core/map/builder', '#private;', 'private cells;'],
    ['a method that became a field', API, 'lowestFixed(): number', 'readonly lowestFixed: () => number'],
    [
      'an alias that is written out',
      BUILDER,
      'readonly refusal: Refusal',
      "readonly refusal: 'no headroom' | 'no room'",
    ],
    [
      'members that moved to a parent',
      BUILDER,
      'export interface Plan {\n    readonly box: Box;',
      'interface Boxed<B> { readonly box: B } export interface Plan extends Boxed<Box> {',
    ],
  ])('%s', ([, ...edit]) => {
    expect(breaksAfter(edit)).toEqual([]);
  });

  test("a library's function that is wrapped, and keeps its type", () => {
    const wrapper =
      "Or } from 'bitecs'; import { query as search } from 'bitecs'; export declare const query: typeof search;";
    expect(breaksAfter(['core/index', "Or, query } from 'bitecs';", wrapper])).toEqual([]);
  });

  test('a file that has moved', () => {
    const moved = ['physics-worker/grid/moved', '', release.files.get('packages/physics-worker/dist/grid/boxes.d.ts')];
    expect(breaksAfter(moved, ['physics-worker/index', './grid/boxes.ts', './grid/moved.ts'])).toEqual([]);
  });
});

describe('the check of names', () => {
  const { names } = release;
  const lostWith = (group, name, usage) => namesLost(names, { ...names, [group]: { ...names[group], [name]: usage } });

  test.for([
    ['console', 'fill', undefined],
    ['console', 'tick', ''],
    ['console', 'tick', 'N'],
    ['console', 'save', 'FILE FORMAT'],
    ['console', 'mirror', 'x|z'],
    ['cli', 'gable convert', undefined],
    ['cli', 'gable build --report', undefined],
  ])('fails if the %s\'s "%s" takes %j', ([group, name, usage]) => {
    expect(lostWith(group, name, usage)).toEqual([expect.stringContaining(`"${name}"`)]);
  });

  test.for([
    ['save', 'NAME [FORMAT LEVEL]'],
    ['save', '[FILE]'],
    ['mirror', 'x|y|z|all'],
    ['dance', 'STEPS'],
  ])('passes if "%s" takes %j', ([name, usage]) => {
    expect(lostWith('console', name, usage)).toEqual([]);
  });

  test('fails on a lost action', () => {
    const actions = names.actions.filter((name) => name !== 'jump');
    expect(namesLost(names, { ...names, actions })).toEqual(['The action "jump" is gone.']);
  });
});
