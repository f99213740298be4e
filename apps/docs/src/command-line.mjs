// Reads the commands of `gable` and their flags from its own help, so that the site always lists the real ones.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { DeclarationReflection, ReflectionKind } from 'typedoc';
import { root } from '../../../scripts/shell.mjs';
import { textComment } from './packages.mjs';

/** The rows of a section of the help, such as `Commands`. Each has a usage, two or more spaces, and some words. */
function rowsOf(section, ...words) {
  const help = execFileSync(process.execPath, [join(root, 'bin/gable.mjs'), ...words, '--help'], { encoding: 'utf8' });
  const block = help.split(/\n\n/).find((one) => one.startsWith(`${section}:`));
  const rows = [...block.matchAll(/^ {2}(\S.*?) {2,}(.*\S)/gm)];
  return rows.map(([, usage, text]) => ({ usage, name: usage.split(' ')[0], help: `${text}.` }));
}

/** The `page` that lists them, the `commands` with their `flags`, and the `members` that a search finds. */
export function commandLineOf(project) {
  const page = project.getChildByName(['@gable/cli']);
  const commands = rowsOf('Commands').map((command) => ({
    ...command,
    anchor: `gable-${command.name}`,
    flags: rowsOf('Options', command.name).filter(({ usage }) => !usage.endsWith('--help')),
  }));
  const members = commands.map(({ name, anchor, help, flags }) => {
    const reflection = new DeclarationReflection(`gable ${name}`, ReflectionKind.Function, page);
    reflection.comment = textComment([help, ...flags.map((flag) => flag.name)].join(' '));
    return { page, reflection, anchor };
  });
  return { page, commands, members };
}
