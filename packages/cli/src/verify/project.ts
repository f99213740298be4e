/** Finds the plugins that can be verified from a folder: those of its config, its own, and those that are installed. */
import { existsSync, readFileSync, readdirSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, resolve, sep } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { type Configured, type Contract, GableError, suggest } from '@gable/core';
import { findConfig, loadConfig } from '../config/load.ts';
import { type Plan, type Selection, planOf } from '../config/plan.ts';
import type { PluginEntry } from '../config/types.ts';

export interface ProjectFlags extends Selection {
  readonly config?: string | undefined;
  /** The contract files of the plugins that come with this copy of the engine. */
  readonly bundled: readonly string[];
}

const CONTRACT = /^contract\.(m?[jt]s|[jt]sx)$/;

const isFolder = (path: string) => statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;
const readJson = (file: string) => JSON.parse(readFileSync(file, 'utf8').replace(/^\uFEFF/, ''));
const configured = (entry: PluginEntry): Configured => ('contract' in entry ? entry : { contract: entry, options: {} });

function isContract(value: unknown): value is Contract {
  const contract = value as Partial<Contract> | undefined;
  return typeof contract?.id === 'string' && typeof contract.source === 'string' && !contract.builtin;
}

/** The contract files in a folder, in its `src`, and one folder below that. */
function contractFilesIn(folder: string): string[] {
  const source = join(folder, 'src');
  const below = isFolder(source) ? readdirSync(source).map((name) => join(source, name)) : [];
  const folders = [folder, source, ...below].filter(isFolder);
  return folders.flatMap((one) => readdirSync(one).flatMap((name) => (CONTRACT.test(name) ? join(one, name) : [])));
}

/** The entries of the dependencies that have the engine as a peer, as every plugin's package does. */
function installedFiles(root: string): string[] {
  const manifest = join(root, 'package.json');
  if (!existsSync(manifest)) return [];
  const { dependencies, devDependencies } = readJson(manifest);
  return Object.keys({ ...dependencies, ...devDependencies }).flatMap((name) => {
    try {
      const { peerDependencies } = readJson(join(root, 'node_modules', name, 'package.json'));
      return '@gable/core' in peerDependencies ? createRequire(manifest).resolve(name) : [];
    } catch {
      // It is not installed, or it is no plugin.
      return [];
    }
  });
}

async function importContracts(files: readonly string[]): Promise<Contract[]> {
  const plugins = files.filter((file) => CONTRACT.test(file.split(sep).at(-1)!));
  const modules = await Promise.allSettled(plugins.map((file) => import(pathToFileURL(file).href)));
  return modules.map((one): unknown => one.status === 'fulfilled' && one.value.default).filter(isContract);
}

async function loadContract(file: string): Promise<Contract> {
  const { config: loaded } = await loadConfig(file);
  if (isContract(loaded)) return loaded;
  throw new GableError(`${file} is no plugin's contract. Its default export must be what definePlugin returns.`);
}

export class Project {
  /** The config's folder, or else the current one. */
  readonly root: string;
  /** The config's build, if there is a config. */
  readonly plan: Plan | undefined;
  /** By id. Of two with one id the config's counts, and then the project's own. */
  readonly #known = new Map<string, Configured>();
  /** What was wrong with the project's contract files that could not be loaded. */
  readonly #broken: GableError[] = [];

  private constructor(root: string, plan: Plan | undefined) {
    this.root = root;
    this.plan = plan;
  }

  static async open(flags: ProjectFlags): Promise<Project> {
    const file = findConfig(flags.config);
    const loaded = file ? await loadConfig(file) : undefined;
    const project = new Project(loaded?.root ?? process.cwd(), loaded && planOf(loaded.config, { build: flags.build }));
    const inOtherBuilds = Object.values(loaded?.config.builds ?? {}).flatMap(({ add = [] }) => add);
    for (const entry of [...(project.plan?.plugins ?? []), ...(loaded?.config.plugins ?? []), ...inOtherBuilds])
      project.#add(configured(entry));

    const listed = [...project.#known.values()].map(({ contract }) => folderOf(contract));
    for (const own of contractFilesIn(project.root).filter((one) => !listed.includes(dirname(one)))) {
      try {
        project.#add(configured(await loadContract(own)));
      } catch (error) {
        project.#broken.push(error as GableError);
      }
    }
    for (const contract of await importContracts([...installedFiles(project.root), ...flags.bundled]))
      project.#add(configured(contract));
    return project;
  }

  find(id: string): Configured | undefined {
    return this.#known.get(id);
  }

  /** The plugins of the config's build, and those whose source is in the project. */
  inUse(): Configured[] {
    const isPlanned = ({ contract }: Configured) => this.plan?.plugins.some((one) => one.contract.id === contract.id);
    return [...this.#known.values()].filter((one) => isPlanned(one) || this.#isInside(one));
  }

  /** The plugins whose source is in the project itself. */
  own(): Configured[] {
    const found = [...this.#known.values()].filter((one) => this.#isInside(one));
    if (this.#broken[0]) throw this.#broken[0];
    if (found.length > 0) return found;
    throw new GableError(`There is no plugin's source in ${this.root}. Name the plugin to try: gable verify ID`);
  }

  /** `name` is an id, or the path of a plugin's folder or contract. */
  async named(name: string): Promise<Configured> {
    const known = this.find(name);
    if (known) return known;
    const path = resolve(name);
    const [file] = isFolder(path) ? contractFilesIn(path) : [path].filter((one) => existsSync(one));
    if (file) {
      const contract = await loadContract(file);
      const listed = this.find(contract.id);
      return listed?.contract.source === contract.source ? listed : configured(contract);
    }
    if (planOf({ plugins: [] }).plugins.some(({ contract }) => contract.id === name))
      throw new GableError(`"${name}" is a part of the engine, and no plugin.`);
    const where = this.plan ? "the config, the project's src folder" : 'this folder, its src folder';
    const broken = this.#broken.map(({ message }) => ` ${message}`).join('');
    const guess = suggest(name.replace(/^(@gable\/plugin-|gable-plugin-)/, ''), this.#known.keys());
    throw new GableError(`There is no plugin "${name}" in ${where} or the installed packages. ${guess}${broken}`);
  }

  #isInside({ contract }: Configured): boolean {
    const folder = folderOf(contract) + sep;
    return folder.startsWith(this.root + sep) && !folder.includes(`${sep}node_modules${sep}`, this.root.length);
  }

  #add({ contract, options }: Configured): void {
    if (!contract.builtin && !this.#known.has(contract.id)) this.#known.set(contract.id, { contract, options });
  }
}

export const folderOf = ({ source }: Contract): string =>
  dirname(source.startsWith('file:') ? fileURLToPath(source) : source);
