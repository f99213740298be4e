// Writes api/, the declarations of everything public without their comments. With --check, fails if that would change it.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { parseSync } from 'oxc-parser';
import { isInternal } from './api/releases.mjs';
import { packageFolders, root } from './shell.mjs';

/** A declaration file's statements, by the names that they declare, import or hand on. */
function statementsOf(file) {
  const text = readFileSync(file, 'utf8').replace(/^\s*(\/\*\*[^]*?\*\/|\/\/.*)\n/gm, '');
  return parseSync(file, text).program.body.map((node) => {
    const declared = node.declaration ?? node;
    const from = node.source?.value.startsWith('.')
      ? resolve(dirname(file), node.source.value.replace(/\.[jt]sx?$/, '.d.ts'))
      : undefined;
    const links = (node.specifiers ?? []).map(({ local, imported, exported }) =>
      exported ? [exported.name, local.name] : [local.name, imported?.name ?? 'default'],
    );
    const own =
      node.type === 'ExportDefaultDeclaration'
        ? ['default']
        : (declared.declarations ?? [declared]).flatMap(({ id }) => id?.name ?? []);
    return {
      text: text.slice(node.start, node.end),
      from,
      links,
      own,
      all: node.type === 'ExportAllDeclaration',
      exported: node.type.startsWith('Export'),
    };
  });
}

/** Adds the statements that the wanted names lead to. `undefined` wants all that the file exports. */
function gather(file, name, found) {
  if (!found.has(file)) found.set(file, { statements: statementsOf(file), kept: new Set(), asked: new Set() });
  const { statements, kept, asked } = found.get(file);
  if (asked.has(name)) return;
  asked.add(name);
  for (const statement of statements) {
    const wanted = (one) => (name === undefined ? statement.exported : one === name);
    if (statement.all && statement.from && name === undefined) gather(statement.from, undefined, found);
    for (const [, theirs] of statement.links.filter(([ours]) => wanted(ours)))
      gather(statement.from ?? file, theirs, found);
    if (name === undefined && statement.exported) kept.add(statement);
    if (!statement.own.some(wanted)) continue;
    kept.add(statement);
    for (const word of new Set(statement.text.match(/[A-Za-z_]\w*/g))) gather(file, word, found);
  }
}

mkdirSync(join(root, 'api'), { recursive: true });
for (const folder of packageFolders()) {
  const { name, exports } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const found = new Map();
  for (const [entry, { types }] of Object.entries(exports))
    if (!isInternal(name, entry)) gather(join(folder, types), undefined, found);
  const parts = [...found]
    .filter(([, { kept }]) => kept.size > 0)
    .map(([file, { statements, kept }]) => {
      const body = statements
        .filter((statement) => kept.has(statement))
        .map(({ text }) => text.replace(/import\("[^"]*"\)\./g, ''));
      return `// ${relative(folder, file).replaceAll('\\', '/')}\n${body.join('\n')}\n`;
    });
  const file = join(root, 'api', `${name.split('/')[1]}.txt`);
  const report = parts.sort((a, b) => (a < b ? -1 : 1)).join('\n');
  if (!process.argv.includes('--check')) writeFileSync(file, report);
  else if (!existsSync(file) || readFileSync(file, 'utf8').replaceAll('\r\n', '\n') !== report) {
    console.error(
      `The public API of ${name} has changed. Run "npm run api", and read the difference in api/ for breaks.`,
    );
    process.exitCode = 1;
  }
}
