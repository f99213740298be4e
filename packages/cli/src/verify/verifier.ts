/** Puts one plugin through all the checks. */
import { readFileSync } from 'node:fs';
import { stripVTControlCharacters } from 'node:util';
import { type Configured, GableError, type Port, messageOf } from '@gable/core';
import { planOf } from '../config/plan.ts';
import { engineVersion, hasNet } from '../config/plugin-files.ts';
import type { GableConfig } from '../config/types.ts';
import { rapierWasm } from '../vite/rapier.ts';
import { bundleOf, configFor, foldersOf, requires } from './company.ts';

import type { BrowserCheck } from './in-browser.ts';
import type { Job, Playing, Unreached } from './job.ts';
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
  /** Whether to try it on a server. */
  readonly online: boolean;
  /** Absent when the browser is not to be used. */
  readonly browser: BrowserCheck | undefined;
}

const IN_NODE = Object.keys(CHECKS).filter((name) => name !== 'online' && name !== 'page') as CheckName[];
const INBOUND = ['command', 'request'];
/** The plugin that loads the blocks' textures. */
const TEXTURER = 'terrain';
/** The plugin through which models read `.vox` files. */
const VOX_READER = 'vox';
const DEFAULT_PATIENCE = 3000;
/** A worker half is played for just over a minute, so that what it does once a minute is reached. */
const WORKER_TICKS = 3660;
/** With this `range`, in cells, a replica follows everything, so that all of it can be compared. */
const WHOLE_WORLD = 100_000;

const howToInstallNet = () =>
  `@gable/net is not installed. "gable add online" adds it to a game, and "npm install -D ./vendor/gable-net-${engineVersion()}.tgz" to a plugin's project.`;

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
  /** By the ids of the plugins that were started. */
  readonly #surveys = new Map<string, Promise<Examination>>();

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

    const clashes = await this.#clashesInGame(tried, ids(whole));
    const examination = await this.#examineAloneAndOnline(whole, id, clashes);
    const { results, coverage, unreached, hasService } = examination;
    const own = [...results];
    if (extras.length > 0 && results[0]!.outcome !== 'failed')
      own[0] = await this.#startsAlone(alone, id, results, extras);

    const absent = optional.filter((other) => !ids(whole).includes(other));
    const known = [...(coverage?.gaps ?? [])];
    if (absent.length > 0)
      known.push(`its work with ${quoted(absent)}, which it lists as optional. --with adds a plugin.`);
    const learnt = await this.#besideUsers(tried, hasService, { checks: own, gaps: known, unreached });
    const { checks, gaps } = withUnreached(learnt);
    const all = [...checks, { check: 'page' as const, ...(await this.#inBrowser(tried, examination)) }];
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
    const planned = this.#planned();
    const players = planned.length > 1 ? (await this.#survey(planned)).players : [];
    const ids = [...contract.optional, ...players].filter((id) => !without.includes(id));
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
    const { results, unreached } = await this.#examine(config, contract.id, CHECKS_WITH_USERS, { users });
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

  #planned(): Configured[] {
    return this.#project.plan?.plugins.filter(({ contract }) => !contract.builtin) ?? [];
  }

  /** Starts these plugins together, once, to see which of them makes the player and whose controls clash. */
  #survey(plugins: readonly Configured[]): Promise<Examination> {
    const [first, ...rest] = plugins;
    const key = plugins.map(({ contract }) => contract.id).join();
    if (!this.#surveys.has(key))
      this.#surveys.set(key, this.#examine(configFor(this.#project, first!, rest), first!.contract.id, []));
    return this.#surveys.get(key)!;
  }

  /** Most of a game's plugins are off while one is tried, and yet they share its keys. `company` are those that are on. */
  async #clashesInGame(tried: Configured, company: readonly string[]): Promise<readonly string[]> {
    const { added, without } = this.#settings;
    const all = [...this.#planned(), ...added, tried];
    const game = [...new Map(all.map((one) => [one.contract.id, one])).values()];
    if (game.every(({ contract }) => company.includes(contract.id))) return [];
    const { clashes } = await this.#survey(game);
    return clashes.filter((text) => !without.some((id) => text.includes(` of plugin "${id}" `)));
  }

  async #examine(
    config: GableConfig,
    plugin: string,
    checks: readonly CheckName[],
    { users = [], clashes = [] }: Partial<Pick<Job, 'users' | 'clashes'>> = {},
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
      return {
        results,
        coverage: null,
        unreached: [],
        hasService: false,
        players: [],
        clashes: [],
        hasTextures: false,
      };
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
      assets: plan.assets,
      checks,
      users,
      clashes,
      ...facts,
    };
    return examine(job, configured?.game.watchdog ?? DEFAULT_PATIENCE);
  }

  /** One build and one thread serve for both, as a game that has the network is also played alone. */
  async #examineAloneAndOnline(config: GableConfig, id: string, clashes: readonly string[]): Promise<Examination> {
    const why = this.#whyNotOnline(config);
    if (why === undefined) {
      const { net } = await import('@gable/net');
      const plugins = [net.with({ range: WHOLE_WORLD }), ...config.plugins];
      return this.#examine({ ...config, plugins }, id, [...IN_NODE, 'online'], { clashes });
    }
    const examination = await this.#examine(config, id, IN_NODE, { clashes });
    return { ...examination, results: [...examination.results, { check: 'online', ...skipped(why) }] };
  }

  #whyNotOnline(config: GableConfig): string | undefined {
    if (!this.#settings.online) return '--no-online leaves it out.';
    if (!hasNet()) return howToInstallNet();
    const isIdTaken = planOf(config).plugins.some(({ contract }) => contract.id === 'net' && !contract.builtin);
    return isIdTaken ? 'A plugin of this game has the id "net", which the network needs. Rename it.' : undefined;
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
    // This result is the only one that says why the later checks were not tried.
    if (result.outcome === 'passed' && together[0]!.outcome === 'blocked') return together[0]!;
    const fix = `This happens only without ${quoted(extras)}. List what it needs under "requires", or go on when that is not there.`;
    const named = findings.map((one) => (one.cause === 'error' ? { ...one, cause: 'undeclared service', fix } : one));
    return { ...result, findings: named };
  }

  /** Textures are loaded by a plugin that nobody needs to require, so it comes along to the page. */
  #texturers({ contract }: Configured): Configured[] {
    const found = this.#project.find(TEXTURER);
    if (!found || this.#settings.without.includes(TEXTURER) || requires(found.contract, contract.id)) return [];
    return [found];
  }

  /** Without the game's reader of `.vox` files, each such model would be warned of. */
  #readers({ contract }: Configured): Configured[] {
    if (this.#settings.without.includes(VOX_READER) || contract.id === VOX_READER) return [];
    return this.#planned().filter((one) => one.contract.id === VOX_READER);
  }

  async #inBrowser(tried: Configured, { results: [starts, plays], hasTextures }: Examination): Promise<Outcome> {
    const { browser, ground, seed, avoided } = this.#settings;
    const plugin = tried.contract.id;
    const company = [...(await this.#companyOf(tried)), ...(hasTextures ? this.#texturers(tried) : [])];
    const config = configFor(this.#project, tried, [...company, ...this.#readers(tried)]);
    // A worker half can hand the main halves of others a model, a sound or a texture.
    if (!planOf(config).plugins.some(({ contract, main }) => main && !contract.builtin))
      return skipped('It has no main half, and nor has a plugin beside it.');
    if (!browser)
      return skipped('--no-browser leaves out its drawing, models, sounds, panels and all else that needs a page.');
    if (starts!.outcome !== 'passed' || plays!.outcome !== 'passed')
      return blocked('An earlier check did not get through.');
    return browser.check(config, this.#project.root, { plugin, ground, seed, avoided });
  }
}
