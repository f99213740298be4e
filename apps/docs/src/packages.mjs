// Names the reference's modules as users import them, and keeps track of what each one exports.
import { readFileSync, realpathSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Comment, Converter, DeclarationReflection, ReflectionKind } from 'typedoc';
import ts from 'typescript';
import { entriesOf } from '../../../scripts/api/releases.mjs';
import { packageFolders } from '../../../scripts/shell.mjs';

/** Entries that are never imported, with the module that each declares. */
const DECLARED_MODULES = { '@gable/cli/client': 'virtual:gable' };

/** The declaration file of each import specifier. The JSX runtime is left out, since only compilers import it. */
export function publicEntries(checkout) {
  const entries = Object.entries(entriesOf(checkout)).filter(([specifier]) => !specifier.endsWith('/jsx-runtime'));
  return new Map(
    entries.map(([specifier, file]) => [DECLARED_MODULES[specifier] ?? specifier, realpathSync(join(checkout, file))]),
  );
}

export const isPlugin = (module) => module.name.startsWith('@gable/plugin-');

export const isDefault = (reflection) => reflection.escapedName === 'default';

const isType = (reflection) => reflection.kindOf([ReflectionKind.Interface, ReflectionKind.TypeAlias]);

export const textComment = (text) => new Comment([{ kind: 'text', text }]);

/** What each module hands out. A type that public ones refer to has a page too, but cannot be imported. */
class Packages {
  /** For each module, the names that it exports. */
  #exported = new Map();

  add(module, symbols) {
    this.#exported.set(module, new Set(symbols.map(({ name }) => name)));
  }

  isExported(reflection) {
    return this.#exported.get(reflection.parent)?.has(isDefault(reflection) ? 'default' : reflection.name) ?? false;
  }

  /** The statements that import some exports, one for each module. */
  importsOf(reflections) {
    const modules = new Set(reflections.map(({ parent }) => parent));
    return [...modules].map((module) => {
      const own = reflections.filter(({ parent }) => parent === module);
      const named = own.filter((one) => !isDefault(one)).map((one) => (isType(one) ? `type ${one.name}` : one.name));
      const clauses = own.filter(isDefault).map(({ name }) => name);
      if (named.length > 0) clauses.push(`{ ${named.join(', ')} }`);
      return `import ${clauses.join(', ')} from '${module.name}';`;
    });
  }
}

/** The name that a default export is given: `camera`, `consolePlugin` where a global has the id, or Vite's `gable`. */
function importNameOf(module) {
  if (!isPlugin(module)) return 'gable';
  const id = module.name.replace('@gable/plugin-', '');
  const name = id.replace(/-(\w)/g, (_, letter) => letter.toUpperCase());
  return name === 'console' ? 'consolePlugin' : name;
}

/** Another library's declarations are left out, but a name that we hand on is listed, with the comment on its export. */
function addNamesOfLibraries(context, module, symbols) {
  for (const symbol of symbols) {
    const original = context.resolveAliasedSymbol(symbol);
    const file = original.declarations?.[0]?.getSourceFile().fileName ?? '';
    const library = /.*\/node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(file)?.[1];
    if (!library) continue;
    const isValue = original.flags & ts.SymbolFlags.Value;
    const kind = isValue ? ReflectionKind.Variable : ReflectionKind.TypeAlias;
    const reflection = new DeclarationReflection(symbol.name, kind, module);
    const statement = ts.findAncestor(symbol.declarations[0], ts.isExportDeclaration);
    const own = statement?.jsDoc?.at(-1).comment;
    const origin = `It comes unchanged from the library \`${library}\`.`;
    if (own) reflection.comment = textComment(`${ts.getTextOfJSDocComment(own)}\n\n${origin}`);
    module.addChild(reflection);
    context.project.registerReflection(reflection, undefined, undefined);
  }
}

/** Hooks into the conversion, and returns what it will have found. */
export function describePackages(app, checkout, entries) {
  const packages = new Packages();
  const manifests = packageFolders(checkout).map((folder) => JSON.parse(readFileSync(join(folder, 'package.json'))));
  const specifiers = new Map([...entries].map(([specifier, file]) => [file, specifier]));

  app.converter.on(Converter.EVENT_CREATE_DECLARATION, (context, reflection) => {
    if (reflection.name === 'default' && reflection.parent.kindOf(ReflectionKind.Module)) {
      reflection.escapedName = 'default';
      reflection.name = importNameOf(reflection.parent);
    }
    if (!reflection.kindOf(ReflectionKind.SomeModule)) return;
    const symbol = context.getSymbolFromReflection(reflection);
    const exported = symbol ? context.checker.getExportsOfModule(symbol) : [];
    packages.add(reflection, exported);
    addNamesOfLibraries(context, reflection, exported);
    if (!reflection.parent.isProject()) return;
    const file = symbol?.declarations[0].getSourceFile().fileName;
    reflection.name = (file && specifiers.get(resolve(file))) ?? reflection.name;
    const description = manifests.find(({ name }) => name === reflection.name)?.description;
    if (description) reflection.comment ??= textComment(`${description}.`);
  });
  return packages;
}
