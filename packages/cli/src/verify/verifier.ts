/** Puts one plugin through all the checks. */
import { readFileSync } from 'node:fs';
import { stripVTControlCharacters } from 'node:util';
import { type Configured, GableError, type Port, messageOf } from '@gable/core';
import { planOf } from '../config/plan.ts';
import type { GableConfig } from '../config/types.ts';
import { rapierWasm } from '../vite/rapier.ts';
import { bundleOf, configFor, foldersOf, requires } from './company.ts';
import type { BrowserCheck } from './in-browser.ts';
import type { Playing } from './job.ts';
import type { Project } from './project.ts';
import { CHECKS, type CheckName, type CheckResult, type Outcome, type PluginReport } from './report.ts';
import { blocked, quoted, skipped, verdictOf } from './report.ts';
import { type Examination, examine } from './thread.ts';

export interface Settings extends Omit<Playing, 'plugin'> {
  readonly ticks: number;
  /** More plugins to have on, and ids of ones to leave out. */
  readonly added: readonly Configured[];
  readonly without: readonly string[];
  /** Absent when the browser is not to be used. */
  readonly browser: BrowserCheck | undefined;
}

const IN_NODE = Object.keys(CHECKS).filter((name) => name !== 'page') as CheckName[];
const INBOUND = ['command', 'request'];
const DEFAULT_PATIENCE = 3000;

export class Verifier {
  readonly #project: Project;
  readonly #settings: Settings;
  /** V8 shares Rapier's compiled code among threads for as long as one of them holds it. */
  readonly rapier = new WebAssembly.Module(readFileSync(rapierWasm()));
  #players: Promise<readonly string[]> | undefined;

  constructor(project: Project, settings: Settings) {
    this.#project = project;
    this.#settings = settings;
  }

  async verify(tried: Configured): Promise<PluginReport> {
    const { id, optional } = tried.contract;
    const alone = configFor(this.#project, tried, this.#generators(id));
    const whole = configFor(this.#project, tried, await this.#companyOf(tried));
    const ids = (config: GableConfig) => Object.keys(foldersOf(planOf(config)));
    const extras = ids(whole).filter((other) => !ids(alone).includes(other));

    const { results, coverage } = await this.#examine(whole, id, IN_NODE);
    const checks = [...results];
    if (extras.length > 0 && results[0]!.outcome !== 'failed')
      checks[0] = await this.#startsAlone(alone, id, results, extras);
    checks.push({ check: 'page', ...(await this.#inBrowser(whole, id, results)) });

    const absent = optional.filter((other) => !ids(whole).includes(other));
    const gaps =
      absent.length > 0 ? [`its work with ${quoted(absent)}, which it lists as optional. --with adds a plugin.`] : [];
    return {
      plugin: id,
      verdict: verdictOf(checks),
      seed: this.#settings.seed,
      company: ids(whole).filter((other) => other !== id),
      coverage: coverage && { ...coverage, gaps: [...coverage.gaps, ...gaps] },
      checks,
    };
  }

  /** A plugin that needs the tried one would go off and on with it, and so could not be told from it. */
  async #companyOf({ contract }: Configured): Promise<Configured[]> {
    const { added, without } = this.#settings;
    const dependent = added.find((one) => one.contract.id !== contract.id && requires(one.contract, contract.id));
    if (dependent)
      throw new GableError(`--with cannot add "${dependent.contract.id}", which requires "${contract.id}".`);
    this.#players ??= this.#findPlayers();
    const ids = [...contract.optional, ...(await this.#players)].filter((id) => !without.includes(id));
    const found = ids.flatMap((id) => this.#project.find(id) ?? []);
    const fitting = found.filter((one) => !requires(one.contract, contract.id));
    return [...fitting, ...added, ...this.#generators(contract.id)];
  }

  /** A map may need one of these to have any land. */
  #generators(tried: string): Configured[] {
    const planned = this.#settings.ground.map === undefined ? [] : (this.#project.plan?.plugins ?? []);
    return planned.filter(({ contract }) => contract.generates.length > 0 && !requires(contract, tried));
  }

  /** Starts the whole game once, to see which of its plugins makes the player. */
  async #findPlayers(): Promise<readonly string[]> {
    const [first, ...rest] = this.#project.plan?.plugins.filter(({ contract }) => !contract.builtin) ?? [];
    if (!first || rest.length === 0) return [];
    const { players } = await this.#examine(configFor(this.#project, first, rest), first.contract.id, []);
    return players;
  }

  async #examine(config: GableConfig, plugin: string, checks: readonly CheckName[]): Promise<Examination> {
    const { root, plan: configured } = this.#project;
    const { ground, seed, avoided, ticks } = this.#settings;
    const plan = planOf(config);
    const { contract, worker } = plan.plugins.find((one) => one.contract.id === plugin)!;
    const bundle = await bundleOf(config, root).catch((error: unknown) => {
      // The game in which the player is looked for has every plugin, and one that does not build is not at issue here.
      if (checks.length === 0) return undefined;
      throw new GableError(`Cannot build "${plugin}": ${stripVTControlCharacters(messageOf(error))}`);
    });
    if (bundle === undefined) return { results: [], coverage: null, players: [] };

    const ports = Object.entries<Port>(contract.ports);
    const facts = {
      hasWorker: worker !== undefined,
      generates: contract.generates.length > 0,
      inboundPorts: ports.filter(([, { kind }]) => INBOUND.includes(kind)).map(([name]) => name),
    };
    const job = { plugin, ground, seed, avoided, ticks, bundle, root, folders: foldersOf(plan), checks, ...facts };
    return examine(job, configured?.game.watchdog ?? DEFAULT_PATIENCE);
  }

  /** An error that comes only when the extra plugins are missing is a need of one of them. */
  async #startsAlone(config: GableConfig, id: string, together: readonly CheckResult[], extras: readonly string[]) {
    const { results } = await this.#examine(config, id, ['starts']);
    const result = results[0]!;
    const known = together.flatMap(({ findings }) => findings);
    const findings = result.findings.filter(
      (one) => !known.some(({ cause, place }) => cause === one.cause && place === one.place),
    );
    if (result.outcome === 'failed' && findings.length === 0) return together[0]!;
    const fix = `This happens only without ${quoted(extras)}. List what it needs under "requires", or go on when that is not there.`;
    const named = findings.map((one) => (one.cause === 'error' ? { ...one, cause: 'undeclared service', fix } : one));
    return { ...result, findings: named };
  }

  async #inBrowser(config: GableConfig, plugin: string, [starts, plays]: readonly CheckResult[]): Promise<Outcome> {
    const { browser, ground, seed, avoided } = this.#settings;
    const { main } = planOf(config).plugins.find(({ contract }) => contract.id === plugin)!;
    if (!main) return skipped('It has no main half.');
    if (!browser)
      return skipped('--no-browser leaves out its drawing, panels, listeners and all else that needs a page.');
    if (starts!.outcome !== 'passed' || plays!.outcome !== 'passed')
      return blocked('An earlier check did not get through.');
    return browser.check(config, this.#project.root, { plugin, ground, seed, avoided });
  }
}
