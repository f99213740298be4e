// Completes and type-checks every `@example`. To stay short in the source, an example may use any public name without
// importing it, and the site shows it with the imports. It may also use the variables that `givenTo` lists.
import { dirname, join } from 'node:path';
import ts from 'typescript';

const FENCED = /^(```tsx?\n)([^]*?)```/m;
/** TypeScript's codes for a name that is not declared, or only as one of the DOM's types, as `Body` is. */
const UNKNOWN_NAME = [2304, 2503, 2552, 2693, 18004];
const TEST_WORDS = ['expect', 'test', 'onTestFinished'];

const moduleOf = (reflection) => (reflection.parent.isProject() ? reflection : moduleOf(reflection.parent));

/** The types of the variables that an example may take as given. `ctx` is a main half's, unless the example says not. */
function givenTo({ source, reflection }) {
  const inWorker = /worker half/.test(source) || moduleOf(reflection).name === '@gable/physics-worker';
  const context = inWorker ? "import('@gable/physics-worker').WorkerContext" : "import('@gable/core').MainContext";
  return new Map([
    ['ctx', context],
    ['entity', 'number'],
    ['contract', "import('@gable/core').Contract"],
    ['config', "import('@gable/cli').GableConfig"],
    ['game', "import('@gable/cli/testing').TestGame"],
  ]);
}

/** Each example, with the first declaration that has it and all the parts of comments that repeat it. */
function examplesIn(project) {
  const examples = new Map();
  for (const reflection of Object.values(project.reflections)) {
    const parts = reflection.comment?.getTags('@example').flatMap(({ content }) => content) ?? [];
    for (const part of parts) {
      const source = FENCED.exec(part.text)?.[2];
      if (!source) continue;
      if (!examples.has(source)) examples.set(source, { source, reflection, parts: [], imports: [], given: [] });
      examples.get(source).parts.push(part);
    }
  }
  return [...examples.values()];
}

/** Compiles the examples as they now are, and gives the errors of each. */
function errorsIn(examples, entries, compilerOptions, parsed) {
  const files = new Map();
  for (const example of examples) {
    // Beside its package's declarations, an example finds the libraries that the package depends on.
    const folder = dirname(entries.get(moduleOf(example.reflection).name));
    const name = join(folder, `example-${files.size}.tsx`).replaceAll('\\', '/');
    files.set(name, [example.source, ...example.imports, ...example.given, 'export {};'].join('\n'));
  }

  const options = {
    ...compilerOptions,
    jsx: ts.JsxEmit.Preserve,
    jsxImportSource: '@gable/ui',
    paths: Object.fromEntries([...entries].map(([specifier, file]) => [specifier, [file]])),
  };
  const host = ts.createCompilerHost(options);
  const { getSourceFile } = host;
  host.getSourceFile = (name, version) => {
    if (files.has(name)) return ts.createSourceFile(name, files.get(name), version);
    if (!parsed.has(name)) parsed.set(name, getSourceFile(name, version));
    return parsed.get(name);
  };
  const program = ts.createProgram([...files.keys(), ...entries.values()], options, host);
  return [...files.keys()].map((name) => {
    const file = program.getSourceFile(name);
    return [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)];
  });
}

/** Declares or imports the names that the compiler did not know. */
function complete(example, errors, { packages, references }) {
  const unknown = errors.filter(({ code }) => UNKNOWN_NAME.includes(code));
  const names = [...new Set(unknown.map(({ start, length }) => example.source.slice(start, start + length)))];
  const given = givenTo(example);
  example.given = names.filter((name) => given.has(name)).map((name) => `declare const ${name}: ${given.get(name)};`);

  const module = moduleOf(example.reflection);
  const exported = names.filter((name) => !given.has(name)).flatMap((name) => references.exported(name, module) ?? []);
  example.imports = packages.importsOf(exported);
  const testWords = TEST_WORDS.filter((word) => names.includes(word));
  if (testWords.length > 0) example.imports.push(`import { ${testWords.join(', ')} } from 'vitest';`);
}

function showImports({ source, parts, imports }) {
  if (imports.length === 0) return;
  const gap = source.startsWith('import ') ? '\n' : '\n\n';
  const withImports = (_, fence) => `${fence}${imports.join('\n')}${gap}${source}\`\`\``;
  for (const part of parts) part.text = part.text.replace(FENCED, withImports);
}

/** Adds the imports to the project's examples, and returns a sentence for each error that is left in them. */
export function completeExamples(project, site, entries, compilerOptions) {
  const examples = examplesIn(project);
  const parsed = new Map();
  const compile = () => errorsIn(examples, entries, compilerOptions, parsed);
  for (const [index, errors] of compile().entries()) complete(examples[index], errors, site);
  for (const example of examples) showImports(example);

  return compile().flatMap((errors, index) =>
    errors.map(({ file, start, messageText }) => {
      const line = file.getLineAndCharacterOfPosition(start).line + 1;
      const message = ts.flattenDiagnosticMessageText(messageText, ' ');
      return `The example of ${examples[index].reflection.getFriendlyFullName()} is wrong in line ${line}: ${message}`;
    }),
  );
}
