// Reads the public interface of a built checkout, and keeps that of each release in api/released.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, posix, relative } from 'node:path';
import { parseSync } from 'oxc-parser';
import { packageFolders } from '../shell.mjs';
import { Declarations, fileBeside } from './declarations.mjs';

/** Entries that only the engine's own packages import. */
const INTERNAL = ['./host', './main', './worker', './page', './commands', './contract', './jsx-dev-runtime'];
/** All of the network's entries but its first are such. */
export const isInternal = (name, entry) => INTERNAL.includes(entry) || (name === '@gable/net' && entry !== '.');
/** Begins each file in a release's declarations.txt. */
const HEADING = '//// ';

/** The declaration file of each public import specifier, as a path from the checkout. */
export function entriesOf(checkout) {
  const entries = {};
  for (const folder of packageFolders(checkout)) {
    const { name, exports } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    for (const [entry, { types }] of Object.entries(exports)) {
      if (isInternal(name, entry)) continue;
      entries[posix.join(name, entry)] = relative(checkout, join(folder, types)).replaceAll('\\', '/');
    }
  }
  return entries;
}

export function builtDeclarations(checkout) {
  return new Declarations(entriesOf(checkout), (file) => readFileSync(join(checkout, file), 'utf8'));
}

function withoutComments(file, text) {
  let kept = text;
  for (const { start, end } of parseSync(file, text).comments.toReversed())
    kept = kept.slice(0, start) + kept.slice(end);
  return kept
    .split(/\r?\n/)
    .filter((line) => line.trim())
    .join('\n');
}

/** Writes a checkout's names, and every declaration file that its public entries lead to. */
export function freeze(folder, checkout, names) {
  const files = new Map();
  const entries = entriesOf(checkout);
  const reached = new Set(Object.values(entries));
  for (const file of reached) {
    const text = withoutComments(file, readFileSync(join(checkout, file), 'utf8'));
    files.set(file, text);
    for (const [, specifier] of text.matchAll(/(?:from |import\()['"](\.[^'"]+)/g))
      reached.add(fileBeside(file, specifier));
  }
  const sorted = [...files.keys()].sort((a, b) => a.localeCompare(b, 'en'));
  mkdirSync(folder, { recursive: true });
  writeFileSync(
    join(folder, 'declarations.txt'),
    sorted.map((file) => `${HEADING}${file}\n${files.get(file)}\n`).join('\n'),
  );
  writeFileSync(join(folder, 'names.json'), `${JSON.stringify({ entries, ...names }, null, 2)}\n`);
}

/** What `freeze` wrote. */
export function readRelease(folder) {
  const { entries, ...names } = JSON.parse(readFileSync(join(folder, 'names.json'), 'utf8'));
  const files = new Map();
  for (const part of readFileSync(join(folder, 'declarations.txt'), 'utf8').split(HEADING).slice(1)) {
    const [heading] = part.split(/\r?\n/, 1);
    files.set(heading, part.slice(heading.length));
  }
  return { names, files, declarations: new Declarations(entries, (file) => files.get(file)) };
}
