// Runs TypeDoc over a built checkout. It reads the .d.ts files, so the site shows what a user's editor shows.
import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Application, Converter, LogLevel, Logger, OptionDefaults } from 'typedoc';
import { load as addUnexportedTypes } from 'typedoc-plugin-missing-exports';
import ts from 'typescript';
import { commandLineOf } from './command-line.mjs';
import { keepCommentsApart, uncommentedNames, unexplainedCommands } from './comments.mjs';
import { Definitions } from './definitions.mjs';
import { completeExamples } from './examples.mjs';
import { deadLinksIn } from './links.mjs';
import { Manual } from './manual.mjs';
import { describePackages, publicEntries } from './packages.mjs';
import { References } from './references.mjs';
import { addSpellings, searchEntries, tidySearch } from './search.mjs';
import { addSourcePages } from './source-pages.mjs';
import { useTheme } from './theme.mjs';
import { mendDeclarations, nameParameters, shortenInheritedMethods } from './types.mjs';

const own = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

const COMPILER_OPTIONS = {
  target: 'es2023',
  lib: ['es2023', 'dom', 'dom.iterable'],
  module: 'esnext',
  moduleResolution: 'bundler',
  types: [],
  strict: true,
  skipLibCheck: true,
  noEmit: true,
};

/** Keeps TypeDoc's warnings and errors, since each of them fails the build. */
class ProblemLog extends Logger {
  problems = [];

  log(message, level) {
    super.log(message, level);
    if (level >= LogLevel.Warn) this.problems.push(message);
  }
}

function optionsFor(checkout, entries) {
  return {
    name: 'Gable',
    entryPoints: [...entries.values()].map((file) => file.replaceAll('\\', '/')),
    alwaysCreateEntryPointModule: true,
    readme: join(checkout, 'README.md'),
    projectDocuments: [join(checkout, 'docs/**/*.md').replaceAll('\\', '/')],
    // The packages' own builds have checked these files.
    skipErrorChecking: true,
    disableSources: true,
    excludeProtected: true,
    excludeExternals: true,
    includeHierarchySummary: false,
    hideGenerator: true,
    githubPages: false,
    sort: ['source-order'],
    groupOrder: ['Functions', 'Variables', 'Classes', 'Interfaces', 'Type Aliases', 'Constructors', 'Properties', '*'],
    headings: { readme: false, document: false },
    visibilityFilters: {},
    useFirstParagraphOfCommentAsSummary: true,
    searchInComments: true,
    searchInDocuments: true,
    highlightLanguages: [...OptionDefaults.highlightLanguages, 'glsl', 'nginx'],
    ignoredHighlightLanguages: ['mermaid'],
    lightHighlightTheme: 'github-light-default',
    darkHighlightTheme: 'github-dark-default',
    customCss: own('assets/site.css'),
    customJs: own('assets/site.js'),
    favicon: own('assets/icon.svg'),
    validation: { notExported: false },
  };
}

/**
 * Writes the site of a built checkout into `folder`. Resolves to a sentence for each dead link, wrong example and
 * public name that has no comment.
 */
export async function buildSite(checkout, folder) {
  const entries = publicEntries(checkout);
  const app = await Application.bootstrap(optionsFor(checkout, entries), []);
  const log = new ProblemLog();
  app.logger = log;
  const compiler = useCompiler(app, entries);
  mendDeclarations(app);
  keepCommentsApart(app);
  addUnexportedTypes(app);
  app.options.setValue('placeInternalsInOwningModule', true);

  const packages = describePackages(app, checkout, entries);
  const manual = new Manual(checkout);
  app.converter.on(Converter.EVENT_RESOLVE_BEGIN, ({ project }) => manual.read(project));
  const project = await app.convert();
  if (!project) return log.problems;

  const definitions = await Definitions.read(project, checkout, entries);
  const references = new References(project, packages);
  const commandLine = commandLineOf(project);
  const site = { manual, packages, references, definitions, commandLine };
  references.completeLinks(project);
  nameParameters(project);
  shortenInheritedMethods(project);
  tidySearch(project, site);
  addSpellings(app);
  const wrongExamples = completeExamples(project, site, entries, compiler);
  addSourcePages(project, checkout);
  const found = [...definitions.members(), ...commandLine.members, ...searchEntries(site)];
  const searchLinks = useTheme(app, { ...site, found });
  app.validate(project);
  await app.generateDocs(project, folder);
  copyFileSync(own('node_modules/@mermaid-js/tiny/dist/mermaid.tiny.js'), join(folder, 'assets/mermaid.js'));

  const unexplained = [...uncommentedNames(project), ...unexplainedCommands(definitions)];
  return [...log.problems, ...deadLinksIn(folder, searchLinks), ...wrongExamples, ...unexplained];
}

/** Gives TypeDoc the compiler's options in place of a tsconfig.json, which would have to list every package. */
function useCompiler(app, entries) {
  const { options } = ts.convertCompilerOptionsFromJson(COMPILER_OPTIONS, '.');
  app.options.setCompilerOptions([...entries.values()], options, []);
  return options;
}
