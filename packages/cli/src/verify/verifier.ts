/** Puts one plugin through all the checks. */
import { readFileSync } from 'node:fs';
import { stripVTControlCharacters } from 'node:util';
import { type Configured, GableError, type Port, messageOf } from '@gable/core';
import { planOf } from '../config/plan.ts';
import type { GableConfig } from '../config/types.ts';
import { rapierWasm } from '../vite/rapier.ts';
import { bundleOf, configFor, foldersOf, requires } from './company.ts';

import type { BrowserCheck } from './in-browser.ts';
import type { Playing, Unreached } from './job.ts';
import { BRISK_TICKS } from './player.ts';
import type { Project } from './project.ts';
import { CHECKS, type CheckName, type CheckResult, type Outcome, type PluginReport } from './report.ts';
import { blocked, quoted, skipped, verdictOf } from './report.ts';
import { type Examination, examine } from './thread.ts';
import { CHECKS_WITH_USERS, uses, withFindingsOf } from './users.ts';

export interface Settings extends Omit<Playing, 'plugin'> {
  /** Without it, the length of the play depends on the plugin. */
  readonly ticks: number | undefined;
  /** More plugins to have on, and ids of ones to leave out. */
  readonly added: readonly Configured[];
  readonly without: readonly string[];
  /** Absent when the browser is not to be used. */
  readonly browser: BrowserCheck | undefined;
}

const IN_NODE = Object.keys(CHECKS).filter((name) => name !== 'page') as CheckName[];
const INBOUND = ['command', 'request'];
const DEFAULT_PATIENCE = 3000;
/** A worker half is played for just over a minute, so that what it does once a minute is reached. */
const WORKER_TICKS = 3660;

/** What has been learnt of a plugin so far. */
interface Learnt {
  readonly checks: readonly CheckResult[];
  readonly gaps: readonly string[];
  readonly unreached: readonly Unreached[];
}

/** Chance that was never reached may well decide something, so the plugin cannot be said to replay. */
function withUnreached({ checks, gaps, unreached }: Learnt): Omit<Learnt, 'unreached'> {
  const named = (isChance: boolean) =>
    unreached.filter((use) => use.isChance === isChance).map(({ source, place }) => `${source} at ${place}`);
  const chance = named(true).join(', ');
  const note = `Its worker half has ${chance}, which the play never reached. Use ctx.random(), or lead the play there with --script.`;
  const isInDoubt = ({ check, outcome }: CheckResult) => chance !== '' && check === 'replays' && outcome === 'passed';
  return {
    checks: checks.map((result) => (isInDoubt(result) ? { check: result.check, ...blocked(note) } : result)),
    gaps: [...gaps, ...named(false).map((use) => `${use}. If the simulation depends on it, the game will not replay.`)],
  };
}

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

    const { results, coverage, unreached, hasService } = await this.#examine(whole, id, IN_NODE);
    const own = [...results];
    if (extras.length > 0 && results[0]!.outcome !== 'failed')
      own[0] = await this.#startsAlone(alone, id, results, extras);

    const absent = optional.filter((other) => !ids(whole).includes(other));
    const known = [...(coverage?.gaps ?? [])];
    if (absent.length > 0)
      known.push(`its work with ${quoted(absent)}, which it lists as optional. --with adds a plugin.`);
    const learnt = await this.#besideUsers(tried, hasService, { checks: own, gaps: known, unreached });
    const { checks, gaps } = withUnreached(learnt);
    const all = [...checks, { check: 'page' as const, ...(await this.#inBrowser(whole, id, results)) }];
    return {
      plugin: id,
      verdict: verdictOf(all),
      seed: this.#settings.seed,
      company: ids(whole).filter((other) => other !== id),
      coverage: coverage && { ...coverage, gaps },
      checks: all,
    };
  }

  /** A plugin that needs the tried one would go off and on with it, and so could not be told from it. */
  async #companyOf({ contract }: Configured): Promise<Configured[]> {
    const { added, without } = this.#settings;
    this.#players ??= this.#findPlayers();
    const ids = [...contract.optional, ...(await this.#players)].filter((id) => !without.includes(id));
    const found = [...ids.flatMap((id) => this.#project.find(id) ?? []), ...added];
    const fitting = found.filter((one) => !requires(one.contract, contract.id));
    return [...fitting, ...this.#generators(contract.id)];
  }

  /** Plays once more with the plugins that use this one, if it has a service in the worker or --with names them. */
  async #besideUsers(tried: Configured, hasService: boolean, sofar: Learnt): Promise<Learnt> {
    const { contract } = tried;
    const { added, without } = this.#settings;
    if (verdictOf(sofar.checks) !== 'pass') return sofar;

    const inProject = hasService ? this.#project.inUse().filter((one) => uses(one, contract)) : [];
    const named = added.filter((one) => uses(one, contract) && requires(one.contract, contract.id));
    const found = [...inProject.filter((one) => !without.includes(one.contract.id)), ...named];
    const users = [...new Set(found.map((one) => one.contract.id))];
    const withGap = (gap: string) => ({ ...sofar, gaps: [...sofar.gaps, gap] });
    if (users.length === 0)
      return hasService ? withGap('its service, which no plugin of the project uses. --with adds one.') : sofar;

    const config = configFor(this.#project, tried, [...(await this.#companyOf(tried)), ...found]);
    const { results, unreached } = await this.#examine(config, contract.id, CHECKS_WITH_USERS, users);
    const checks = withFindingsOf(sofar.checks, results, users);
    const obstacle = results.find(({ outcome }) => outcome !== 'passed');
    if (obstacle && verdictOf(checks) === 'pass')
      return withGap(`its use by ${quoted(users)}. ${obstacle.note ?? obstacle.findings[0]!.text}`);
    const stillUnreached = sofar.unreached.filter(({ place }) => unreached.some((use) => use.place === place));
    return { checks, gaps: sofar.gaps, unreached: stillUnreached };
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

  async #examine(
    config: GableConfig,
    plugin: string,
    checks: readonly CheckName[],
    users: readonly string[] = [],
  ): Promise<Examination> {
    const { root, plan: configured } = this.#project;
    const { ground, seed, avoided } = this.#settings;
    const plan = planOf(config);
    const { contract, worker } = plan.plugins.find((one) => one.contract.id === plugin)!;
    const ticks = this.#settings.ticks ?? (worker ? WORKER_TICKS : BRISK_TICKS);
    let bundle: string;
    try {
      bundle = await bundleOf(config, root);
    } catch (error) {
      const message = stripVTControlCharacters(messageOf(error));
      // The search for the player and the play beside users come second, and another plugin is likelier at fault there.
      if (checks.length > 0 && users.length === 0) throw new GableError(`Cannot build "${plugin}": ${message}`);
      const results = checks.map((check) => ({ check, ...blocked(message) }));
      return { results, coverage: null, unreached: [], hasService: false, players: [] };
    }

    const ports = Object.entries<Port>(contract.ports);
    const facts = {
      hasWorker: worker !== undefined,
      generates: contract.generates.length > 0,
      inboundPorts: ports.filter(([, { kind }]) => INBOUND.includes(kind)).map(([name]) => name),
    };
    const job = {
      plugin,
      ground,
      seed,
      avoided,
      ticks,
      bundle,
      root,
      folders: foldersOf(plan),
      checks,
      users,
      ...facts,
    };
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
