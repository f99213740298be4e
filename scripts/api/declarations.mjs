// Reads declaration files, and finds what a name in one of them means.
import { posix } from 'node:path';
import { parseSync } from 'oxc-parser';

/** The kinds of statement that declare a name in each of TypeScript's two spaces. A class is in both. */
const DECLARING = {
  type: ['TSInterfaceDeclaration', 'TSTypeAliasDeclaration', 'ClassDeclaration'],
  value: ['VariableDeclarator', 'TSDeclareFunction', 'ClassDeclaration'],
};

/** The declaration file that a relative specifier means. */
export const fileBeside = (importer, specifier) =>
  posix.join(posix.dirname(importer), specifier.replace(/\.[jt]sx?$/, '.d.ts'));

/**
 * The declarations of one version of the packages. `entries` gives the file of each public import specifier, and `read`
 * the text of a file.
 *
 * Looking a name up gives one of these:
 * - `{ name, nodes, scope }` for a declaration. Overloads and merged interfaces have several nodes.
 * - `{ module }` for a module that is imported or exported as a whole.
 * - `{ foreign }` for what is global or a library's, which is known by its name alone.
 */
export class Declarations {
  #read;
  #modules = new Map();

  constructor(entries, read) {
    this.entries = entries;
    this.#read = read;
  }

  /** The module that `specifier` means in the file `importer`, or nothing if it is a library. */
  moduleOf(specifier, importer = '') {
    const file = specifier.startsWith('.') ? fileBeside(importer, specifier) : this.entries[specifier];
    if (!file) return undefined;
    if (!this.#modules.has(file)) {
      const { program, errors } = parseSync(file, this.#read(file));
      if (errors.length > 0) throw new Error(`Cannot parse ${file}: ${errors[0].message}`);
      this.#modules.set(file, new Module(this, file, program.body));
    }
    return this.#modules.get(file);
  }
}

/** A file, or the body of a `declare module`. */
class Module {
  #all;
  #file;
  #declared = [];
  /** By local name, and by exported name: `{ source, name }`, where a `name` of `*` is the whole module. */
  #imports = new Map();
  #exports = new Map();
  /** The specifiers of its `export *` statements. */
  #stars = [];

  constructor(all, file, statements) {
    this.#all = all;
    this.#file = file;
    for (const statement of statements) this.#add(statement);
  }

  #add(statement) {
    const source = statement.source?.value;
    const typeOnly = statement.exportKind === 'type' && !statement.declaration;
    if (statement.type === 'ImportDeclaration') {
      for (const { type, local, imported } of statement.specifiers) {
        const unnamed = type === 'ImportNamespaceSpecifier' ? '*' : 'default';
        this.#imports.set(local.name, { source, name: imported?.name ?? unnamed });
      }
    } else if (statement.type === 'ExportAllDeclaration') {
      if (statement.exported) this.#exports.set(statement.exported.name, { source, name: '*' });
      else this.#stars.push({ source, typeOnly });
    } else if (statement.type === 'ExportDefaultDeclaration') {
      const { declaration } = statement;
      this.#declared.push(declaration);
      this.#exports.set('default', { name: declaration.name ?? nameOf(declaration) });
    } else if (statement.type === 'ExportNamedDeclaration') {
      for (const { local, exported, exportKind } of statement.specifiers)
        this.#exports.set(exported.name, { source, name: local.name, typeOnly: typeOnly || exportKind === 'type' });
      for (const node of declaredBy(statement.declaration)) {
        this.#declared.push(node);
        this.#exports.set(nameOf(node), { name: nameOf(node) });
      }
    } else {
      this.#declared.push(...declaredBy(statement));
      if (statement.type === 'TSModuleDeclaration') this.#exports.set(nameOf(statement), { name: nameOf(statement) });
    }
  }

  /** All that a library's `export *` hands on counts as one export, under the name `* from LIBRARY`. */
  exportedNames() {
    const handedOn = this.#stars.flatMap(
      ({ source }) => this.#all.moduleOf(source, this.#file)?.exportedNames() ?? `* from ${source}`,
    );
    return [...this.#exports.keys(), ...handedOn.filter((name) => name !== 'default')];
  }

  /** What it exports under a name, in the space `type` or `value`. */
  exported(name, space) {
    const link = this.#exports.get(name);
    if (link?.typeOnly && space === 'value') return undefined;
    if (link) return link.source ? this.imported(link, space) : this.#own(link.name, space);
    for (const { source, typeOnly } of this.#stars) {
      if (typeOnly && space === 'value') continue;
      if (name === `* from ${source}`) return { foreign: name };
      const found = this.#all.moduleOf(source, this.#file)?.exported(name, space);
      if (found) return found;
    }
    return undefined;
  }

  imported({ source, name }, space) {
    const module = this.#all.moduleOf(source, this.#file);
    if (!module) return { foreign: `${name} from ${source}` };
    return name === '*' ? { module } : module.exported(name, space);
  }

  lookUp(name, space) {
    return this.#own(name, space) ?? { foreign: name };
  }

  /** A constant that is declared as `typeof` a library's export can stand in for that export. */
  #wrappedBy(node) {
    const name = node?.id?.typeAnnotation?.typeAnnotation.exprName?.name;
    const meaning = this.#imports.has(name) ? this.imported(this.#imports.get(name), 'value') : undefined;
    return meaning?.foreign ? meaning : undefined;
  }

  #own(name, space) {
    const named = this.#declared.filter((node) => nameOf(node) === name);
    const wrapped = this.#wrappedBy(named[0]);
    if (wrapped) return wrapped;
    const nodes = named.filter(({ type }) => DECLARING[space].includes(type));
    if (nodes.length > 0) return { name, nodes, scope: new Scope(this) };
    if (named[0]?.type === 'TSEnumDeclaration') throw new Error(`The enum ${name} cannot be compared. Use a union.`);
    if (named[0]?.type === 'TSModuleDeclaration')
      return { module: new Module(this.#all, this.#file, named[0].body.body) };
    return this.#imports.has(name) ? this.imported(this.#imports.get(name), space) : undefined;
  }
}

function declaredBy(statement) {
  if (!statement) return [];
  return statement.declarations ?? [statement];
}

function nameOf(node) {
  if (node.type === 'Identifier') return undefined;
  return node.id?.name ?? node.id?.value ?? 'default';
}

/** A module's names, with type parameters in front of them. A parameter means `{ argument }`, or `{ parameter }` if it is left open. */
class Scope {
  #parameters;

  constructor(module, parameters = new Map()) {
    this.module = module;
    this.#parameters = parameters;
  }

  with(name, meaning) {
    return new Scope(this.module, new Map([...this.#parameters, [name, meaning]]));
  }

  lookUp(name, space) {
    const parameter = space === 'type' ? this.#parameters.get(name) : undefined;
    return parameter ?? this.module.lookUp(name, space);
  }
}
