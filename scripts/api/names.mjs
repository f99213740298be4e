// What programs and scripts use by name, which no declaration shows: console commands, input actions and the `gable` command.
import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

/** Asks a built checkout. `console` and `cli` give the words that follow each command or flag in its usage. */
export async function namesIn(checkout) {
  const load = (...path) => import(pathToFileURL(join(checkout, 'packages', ...path)).href);
  const plugins = [];
  for (const id of readdirSync(join(checkout, 'packages/plugins'))) {
    const contract = await load('plugins', id, 'dist/contract.js');
    plugins.push(contract.default);
  }
  const { startGame } = await load('cli/dist/testing.js');
  const game = await startGame({ plugins, watchdog: 60_000 });
  const commands = await game.run('help');
  const actions = game.context.input.actions.map(({ name }) => name);
  game.dispose();
  return {
    console: Object.fromEntries(commands.map(({ name, usage }) => [name, usage.slice(name.length).trim()])),
    cli: commandLineOf(checkout),
    actions: actions.sort((a, b) => a.localeCompare(b, 'en')),
  };
}

function commandLineOf(checkout) {
  const usages = {};
  function read(prefix, pattern, ...command) {
    const help = execFileSync(process.execPath, [join(checkout, 'bin/gable.mjs'), ...command, '--help'], {
      encoding: 'utf8',
    });
    const found = [...help.matchAll(pattern)];
    for (const [, name, words] of found) usages[`${prefix} ${name}`] = words.trim();
    return found.map(([, name]) => name);
  }
  const COMMAND = /^ {2}([a-z][\w-]*)((?: [<[]\S+)*)/gm;
  const FLAG = /^ {2}(?:-\w, )?(--[\w-]+)((?: [<[]\S+)*)/gm;
  read('gable', FLAG);
  for (const command of read('gable', COMMAND)) read(`gable ${command}`, FLAG, command);
  return usages;
}

/** Each word of a usage such as `start|stop [FILE]`. Once one is in square brackets, all the rest are optional. */
function wordsOf(usage) {
  const words = [];
  let optional = false;
  for (const word of usage.split(' ').filter(Boolean)) {
    optional ||= word.startsWith('[');
    const text = word.replace(/[[\]]/g, '');
    // A word in capitals or angle brackets only labels a value, and may be renamed.
    words.push({ optional, choices: /^[a-z]/.test(text) ? text.split('|') : undefined });
  }
  return words;
}

function stillAccepts(oldUsage, newUsage) {
  const before = wordsOf(oldUsage);
  const after = wordsOf(newUsage);
  if (after.length < before.length) return false;
  return after.every(({ optional, choices }, index) => {
    const earlier = before[index];
    if (!earlier) return optional;
    if (earlier.optional && !optional) return false;
    return !choices || (earlier.choices?.every((choice) => choices.includes(choice)) ?? false);
  });
}

/** A sentence for each name of `released` that is gone from `current`, or that no longer takes what it took. */
export function namesLost(released, current) {
  const breaks = [];
  for (const [group, label] of [
    ['console', 'The console command '],
    ['cli', ''],
  ]) {
    for (const [name, usage] of Object.entries(released[group])) {
      const now = current[group][name];
      if (now === undefined) breaks.push(`${label}"${name}" is gone.`);
      else if (!stillAccepts(usage, now)) breaks.push(`${label}"${name}" took "${usage}", and now takes "${now}".`);
    }
  }
  for (const action of released.actions)
    if (!current.actions.includes(action)) breaks.push(`The action "${action}" is gone.`);
  return breaks;
}
