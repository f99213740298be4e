// Contracts and components are values, and their types say little: no defaults, no actions. This reads the values too.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { DeclarationReflection, ReflectionKind } from 'typedoc';
import { isDefault, isPlugin, textComment } from './packages.mjs';

const load = (file) => import(pathToFileURL(file).href);

/** The members of an object type, each with its value. `group` names them in search results and in anchors. */
function membersOf(type, group, values) {
  const literal = type?.declaration;
  if (!literal) return [];
  literal.name = group;
  return (literal.children ?? []).map((reflection) => ({
    reflection,
    anchor: `${group}.${reflection.name}`,
    value: values[reflection.name],
  }));
}

/** Members for things that have no declaration, so that a search finds them as well. */
function undeclaredMembers(variable, group, values, describe) {
  const parent = new DeclarationReflection(group, ReflectionKind.TypeLiteral, variable);
  return values.map((value) => {
    const reflection = new DeclarationReflection(value.name, ReflectionKind.Property, parent);
    reflection.comment = textComment(describe(value));
    return { reflection, anchor: `${group}.${value.name}`, value };
  });
}

/** Actions and console commands are defined when a main half starts, so only a running game knows them. */
async function askGame(checkout, contracts) {
  // A plugin that keeps files does nothing without a page unless it is given a folder for them.
  const folder = mkdtempSync(join(tmpdir(), 'gable-docs-'));
  const plugins = contracts.map((contract) => (contract.options.folder ? contract.with({ folder }) : contract));
  const { startGame } = await load(join(checkout, 'packages/cli/dist/testing.js'));
  const game = await startGame({ plugins, watchdog: 60_000 });
  const commands = await game.run('help');
  const { actions } = game.context.input;
  game.dispose();
  rmSync(folder, { recursive: true, force: true });
  return { actions, commands };
}

export class Definitions {
  /** By the variable that holds each. */
  contracts = new Map();
  components = new Map();

  static async read(project, checkout, entries) {
    const values = new Map();
    for (const variable of project.getReflectionsByKind(ReflectionKind.Variable)) {
      const file = entries.get(variable.parent.name);
      if (!file || !['Contract', 'Component'].includes(variable.type?.name)) continue;
      const exported = await load(file.replace(/\.d\.ts$/, '.js'));
      const value = exported[isDefault(variable) ? 'default' : variable.name];
      if (value) values.set(variable, value);
    }
    const plugins = [...values].filter(([{ parent, escapedName }]) => isPlugin(parent) && escapedName === 'default');
    const game = await askGame(
      checkout,
      plugins.map(([, contract]) => contract),
    );
    return new Definitions(values, game);
  }

  constructor(values, game) {
    for (const [variable, value] of values) {
      if (variable.type.name === 'Contract') this.#addContract(variable, value, game);
      else this.#addComponent(variable, value);
    }
  }

  /** The contract that a plugin's module exports by default. */
  contractOf(module) {
    return this.contracts.get(module.children?.find(({ escapedName }) => escapedName === 'default'));
  }

  contractWithId(id) {
    return [...this.contracts.values()].find(({ value }) => value.id === id);
  }

  /** Each member that a table shows, with the module or variable whose page has that table. */
  *members() {
    for (const { page, options, ports, actions, commands } of this.contracts.values()) {
      for (const member of [...options, ...ports, ...actions, ...commands]) yield { page, ...member };
    }
    for (const { variable, fields } of this.components.values()) {
      for (const member of fields) yield { page: variable, ...member };
    }
  }

  #addContract(variable, value, game) {
    const [, options, ports, mainService, workerService] = variable.type.typeArguments ?? [];
    const isOwn = ({ plugin }) => plugin === value.id;
    this.contracts.set(variable, {
      variable,
      value,
      page: variable.escapedName === 'default' ? variable.parent : variable,
      options: membersOf(options, 'options', value.options),
      ports: membersOf(ports, 'ports', value.ports),
      actions: undeclaredMembers(variable, 'actions', game.actions.filter(isOwn), ({ label }) => label),
      commands: undeclaredMembers(variable, 'commands', game.commands.filter(isOwn), ({ help }) => help),
      mainService,
      workerService,
    });
  }

  #addComponent(variable, value) {
    const [type] = variable.type.typeArguments ?? [];
    this.components.set(variable, { variable, value, fields: membersOf(type, 'fields', value.defaults) });
  }
}
