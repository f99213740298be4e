// The manual links to source files and folders, which a git host shows by itself. The site needs a page for each.
import { existsSync, readFileSync, readdirSync, statSync } from 'node:fs';
import { basename, extname, join, relative } from 'node:path';
import { DocumentReflection, normalizePath } from 'typedoc';

/** The language to highlight for each kind of file that is shown. Any other file is copied into the site as it is. */
const LANGUAGES = {
  '.ts': 'ts',
  '.tsx': 'tsx',
  '.js': 'js',
  '.mjs': 'js',
  '.json': 'json',
  '.css': 'css',
  '.html': 'html',
  '.txt': 'text',
  '.md': 'text',
};
const GENERATED = ['node_modules', 'dist'];

const isFolder = (path) => statSync(path).isDirectory();
const isShown = (path) => isFolder(path) || extname(path) in LANGUAGES;
const text = (words) => ({ kind: 'text', text: words });

function listingOf(file) {
  const source = readFileSync(file, 'utf8').trimEnd();
  const longestRun = Math.max(2, ...(source.match(/`+/g) ?? []).map((run) => run.length));
  const fence = '`'.repeat(longestRun + 1);
  return { kind: 'code', text: `${fence}${LANGUAGES[extname(file)]}\n${source}\n${fence}\n` };
}

/** Adds a page for each source file and folder that the README, the manual or a comment links to. */
export function addSourcePages(project, checkout) {
  const { files } = project;

  function pageFor(path) {
    const absolute = normalizePath(path);
    const known = files.resolve(files.registerAbsolute(absolute).target, project);
    if (typeof known === 'object') return known;
    const name = normalizePath(relative(checkout, path));
    const page = new DocumentReflection(name, project, [text(`# ${name}\n\n`)], { source: true });
    // Source would crowd the manual and the reference out of the results of a search.
    page.relevanceBoost = 0;
    project.addChild(page);
    project.registerReflection(page, undefined, absolute);
    if (isFolder(path)) page.content.push(...contentsOf(path));
    else if (extname(path) === '.md') page.content = [text(readFileSync(path, 'utf8'))];
    else page.content.push(listingOf(path));
    return page;
  }

  /** A link to each folder within, and then every file in full. */
  function contentsOf(folder) {
    const names = readdirSync(folder).filter((name) => !name.startsWith('.') && !GENERATED.includes(name));
    const paths = names.map((name) => join(folder, name)).filter(isShown);
    const links = paths.filter(isFolder).flatMap((path) => {
      const link = { kind: 'inline-tag', tag: '@link', text: `${basename(path)}/`, target: pageFor(path) };
      return [text('- '), link, text('\n')];
    });
    const sources = paths.filter((path) => !isFolder(path));
    return [...links, ...sources.flatMap((file) => [text(`\n## ${basename(file)}\n\n`), listingOf(file)])];
  }

  const linked = files.getMediaPaths();
  for (const path of linked) {
    if (existsSync(path) && isShown(path)) pageFor(path);
  }
}
