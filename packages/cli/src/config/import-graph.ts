/** Follows imports without a bundler, so that every kind of build of a project finds the same files. */
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { createRequire, isBuiltin } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { parseSync } from 'vite';

interface Scanned {
  readonly stamp: string;
  readonly hash: string;
  /** Where its relative imports point. They may lack an ending. */
  readonly paths: readonly string[];
  /** Its other imports. */
  readonly packages: readonly string[];
  /** It chooses files as it is built, by a pattern. */
  readonly hasPattern: boolean;
}

export interface ImportGraph {
  /** Each file with the hash of its contents, in the order of their imports. */
  readonly files: ReadonlyMap<string, string>;
  /** The installed libraries that those import, as `name@version`. */
  readonly libraries: ReadonlySet<string>;
}

const SCRIPT = /\.m?[jt]sx?$/;
const ENDINGS = ['.ts', '.tsx', '.js', '.jsx', '.mts', '.mjs', '.json', '/index.ts', '/index.tsx', '/index.js'];
const INSTALLED = /[\\/]node_modules[\\/]/;
const PACKAGE_NAME = /^(@[^/]+\/)?[^/]+/;
const QUOTED = /^(['"`])([^$]*)\1$/;
/** The form in which Vite recognises a worker's script or another file. */
const FILE_URL = /\bnew URL\(\s*['"](\.[^'"]+)['"]\s*,\s*import\.meta\.url/g;

const scanned = new Map<string, Scanned>();
/** By importing folder and specifier. Node does not notice an install in a running process either. */
const targets = new Map<string, Target>();

export function importGraph(entries: readonly string[]): ImportGraph {
  const files = new Map<string, string>();
  const libraries = new Set<string>();

  function visit(file: string): void {
    if (files.has(file)) return;
    const { hash, paths, packages, hasPattern } = scan(file);
    files.set(file, hash);
    for (const path of paths) {
      const found = files.has(path) ? undefined : fileAt(path);
      if (found) visit(found);
    }
    for (const specifier of packages) {
      const target = packageTarget(specifier, file);
      if (target.file && !files.has(target.file) && isFile(target.file)) visit(target.file);
      if (target.library) libraries.add(target.library);
    }
    if (hasPattern) for (const script of scriptsUnder(dirname(file))) visit(script);
  }

  for (const entry of entries) visit(realpathSync(entry));
  return { files, libraries };
}

const isFile = (path: string) => statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;

function scriptsUnder(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => name !== 'node_modules' && !name.startsWith('.') && !name.endsWith('.d.ts'))
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((entry) => (entry.isDirectory() ? scriptsUnder(join(folder, entry.name)) : join(folder, entry.name)))
    .filter((file) => SCRIPT.test(file));
}

function scan(file: string): Scanned {
  const { mtimeMs, size } = statSync(file);
  const stamp = `${mtimeMs} ${size}`;
  const known = scanned.get(file);
  if (known?.stamp === stamp) return known;
  // Git gives one commit other line endings on another system.
  const text = readFileSync(file, 'utf8')
    .replace(/^\uFEFF/, '')
    .replaceAll('\r\n', '\n');
  const hash = createHash('sha256').update(text).digest('base64');
  const imports = SCRIPT.test(file) ? importsIn(file, text) : { paths: [], packages: [], hasPattern: false };
  const result = { stamp, hash, ...imports };
  scanned.set(file, result);
  return result;
}

function importsIn(file: string, text: string): Omit<Scanned, 'stamp' | 'hash'> {
  const { staticImports, staticExports, dynamicImports } = parseSync(file, text).module;
  const imported = staticImports.filter(({ entries }) => entries.length === 0 || entries.some(({ isType }) => !isType));
  const handedOn = staticExports.flatMap(({ entries }) => entries).filter(({ isType }) => !isType);
  const dynamic = dynamicImports.map(({ moduleRequest: { start, end } }) => text.slice(start, end));
  const specifiers = [
    ...[...imported, ...handedOn].flatMap(({ moduleRequest }) => moduleRequest?.value ?? []),
    ...dynamic.flatMap((source) => QUOTED.exec(source)?.[2] ?? []),
    ...[...text.matchAll(FILE_URL)].map(([, path]) => path!),
  ];
  const hasPattern = /import\.meta\.glob[(<]/.test(text) || dynamic.some((source) => /^`\..*\$\{/.test(source));
  const plain = [...new Set(specifiers.map((specifier) => specifier.replace(/\?.*/, '')))];
  return {
    paths: plain.filter((one) => one.startsWith('.')).map((one) => resolve(dirname(file), one)),
    packages: plain.filter((one) => !one.startsWith('.') && !isBuiltin(one)),
    hasPattern,
  };
}

/** It has neither field for what cannot be found, which the bundler reports. */
interface Target {
  readonly file?: string | undefined;
  readonly library?: string;
}

function packageTarget(specifier: string, importer: string): Target {
  const key = `${dirname(importer)} ${specifier}`;
  const target = targets.get(key) ?? findPackage(specifier, importer);
  if (target.file || target.library) targets.set(key, target);
  return target;
}

function findPackage(specifier: string, importer: string): Target {
  const require = createRequire(importer);
  const name = PACKAGE_NAME.exec(specifier)?.[0] ?? '';
  const manifest = require.resolve
    .paths(name)
    ?.map((folder) => join(folder, name, 'package.json'))
    .find((path) => existsSync(path));
  // The engine's packages keep their version from one commit to the next, and so does a linked package.
  const isLibrary = manifest && !name.startsWith('@gable/') && INSTALLED.test(realpathSync(manifest));
  if (isLibrary) return { library: `${name}@${JSON.parse(readFileSync(manifest, 'utf8')).version}` };
  try {
    return { file: require.resolve(specifier) };
  } catch {
    return {};
  }
}

/** TypeScript lets an import leave out the ending, or name that of the compiled file. */
function fileAt(path: string): string | undefined {
  if (isFile(path)) return path;
  const sources = [path.replace(/\.(m?)js(x?)$/, '.$1ts$2'), path.replace(/\.js$/, '.tsx')];
  return [...ENDINGS.map((ending) => resolve(path + ending)), ...sources].find(isFile);
}
