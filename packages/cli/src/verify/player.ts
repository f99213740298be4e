/** Plays a game by chance, from a seed. It runs in Node and on the page. */
import { type CommandInfo, type MainContext, add, messageOf, normalize, seededRandom } from '@gable/core';
import { middleOf } from './ground.ts';
import { KINDS_OF_ARGUMENT, madeUpLine, pick } from './made-up.ts';
import { sentence } from './report.ts';

/** Something that the player can do. */
export interface Move {
  readonly name: string;
  /** Whether it is the tried plugin's, and not another's. */
  readonly isOwn: boolean;
  /** A command has these, and an action has not. */
  readonly command?: { readonly usage: string; readonly kind: number };
}

/** A command that took no argument that was made up, with a sentence on its first refusal. */
type Refused = CommandInfo & { readonly refusal: string };
type Candidate = CommandInfo | MainContext['input']['actions'][number];

const described = (one: Candidate) => `the ${'usage' in one ? 'command' : 'action'} "${one.name}"`;

export interface Repertoire {
  readonly moves: readonly Move[];
  readonly refused: readonly Refused[];
  /** Sentences on the other actions and commands that play leaves out. */
  readonly gaps: readonly string[];
}

export interface Stage {
  readonly ctx: MainContext;
  readonly plugin: string;
  /** Other plugins whose actions and commands count as its own. */
  readonly users?: readonly string[];
  /** Lets ticks pass. It rejects if play cannot go on. */
  tick(count: number): Promise<void>;
}

/** Play is brisk for this many ticks. After them it slows down, and is mainly there for what comes with time. */
export const BRISK_TICKS = 360;
/** In ticks. */
const LONGEST_PAUSE = { brisk: 15, slow: 240 };
const OWN_SHARE = 0.5;
const HOLD_SHARE = 0.4;

export class Player {
  /** The last thing that was done, as a console command. */
  last: string | undefined;
  /** The arguments that have been made up for commands. */
  readonly madeUp = new Set<string>();
  readonly #stage: Stage;
  readonly #held = new Set<string>();
  #random = seededRandom(0);

  constructor(stage: Stage) {
    this.#stage = stage;
  }

  /**
   * Tries each of the plugin's commands and actions once, and unless `onlyOwn` is set the others' actions too. What
   * takes the game away from play, by opening another world, switching a plugin or starting a recording, is left out
   * from then on.
   */
  async rehearse(seed: number, avoided: readonly string[], onlyOwn = false): Promise<Repertoire> {
    const { ctx } = this.#stage;
    const actions = ctx.input.actions.filter((action) => !onlyOwn || this.#isOwn(action));
    const candidates = [...ctx.commands().filter(this.#isOwn), ...actions];
    const gaps = candidates
      .filter(({ name }) => avoided.includes(name))
      .map((one) => `${described(one)}, as --avoid asked.`);
    const allowed = candidates.filter(({ name }) => !avoided.includes(name));
    this.seed(seed);
    return this.#tryEach(allowed, { moves: [], refused: [], gaps });
  }

  /** A command may have needed what another has made since, such as a selection. */
  tryRefusedAgain(repertoire: Repertoire): Promise<Repertoire> {
    return this.#tryEach(repertoire.refused, repertoire);
  }

  /** Clicks a button, or does anything else that may take the game away from play, and brings it back. */
  async venture(description: string, act: () => void): Promise<void> {
    const undo = this.#noteGame();
    this.last = description;
    act();
    await this.#stage.tick(2);
    await undo();
  }

  /** Plays for that many ticks, and lets go of everything. */
  async play({ moves }: Repertoire, seed: number, ticks: number): Promise<void> {
    this.seed(seed);
    for (let left = ticks; left > 0;) {
      this.move(moves);
      const longest = ticks - left < BRISK_TICKS ? LONGEST_PAUSE.brisk : LONGEST_PAUSE.slow;
      const pause = Math.min(left, 1 + Math.floor(this.#random() * longest));
      left -= pause;
      if (left === 0) this.letGo();
      await this.#stage.tick(pause);
    }
  }

  seed(seed: number): void {
    this.#random = seededRandom(seed);
  }

  /** Makes one of the moves, and lets no time pass. */
  move(moves: readonly Move[]): void {
    const own = moves.filter(({ isOwn }) => isOwn);
    const choices = own.length > 0 && this.#random() < OWN_SHARE ? own : moves;
    if (choices.length > 0) this.#make(pick(choices, this.#random));
  }

  letGo(): void {
    for (const name of this.#held) this.#hold(name, false);
  }

  /** Makes each of the plugin's own moves at once, so that whatever they start is under way. */
  async flourish({ moves }: Repertoire): Promise<void> {
    for (const move of moves) if (move.isOwn) this.#make(move, false);
    await this.#stage.tick(1);
  }

  readonly #isOwn = (candidate: Candidate): boolean => {
    const { plugin, users = [] } = this.#stage;
    return candidate.plugin === plugin || users.includes(candidate.plugin);
  };

  async #tryEach(candidates: readonly Candidate[], sofar: Repertoire): Promise<Repertoire> {
    const moves = [...sofar.moves];
    const gaps = [...sofar.gaps];
    const refused: Refused[] = [];
    for (const candidate of candidates) {
      const isOwn = this.#isOwn(candidate);
      const undo = this.#noteGame();
      const tried =
        'usage' in candidate ? await this.#tryCommand(candidate) : await this.#tryAction(candidate.name, isOwn);
      const upheaval = await undo();
      if ('refusal' in tried) refused.push(tried);
      else if (!upheaval) moves.push(tried);
      else if (isOwn) gaps.push(`${described(candidate)} more than once, since it ${upheaval}.`);
    }
    return { moves, refused, gaps };
  }

  #make({ name, command }: Move, mayHold = true): void {
    this.#aim();
    // Nothing waits for a command, since its answer may take ticks or never come. A refusal is no fault.
    if (command) this.#run(command.usage, command.kind).catch(() => {});
    else if (this.#held.has(name)) this.#hold(name, false);
    else {
      this.#hold(name, true);
      if (!mayHold || this.#random() >= HOLD_SHARE) this.#hold(name, false);
    }
  }

  #run(usage: string, kind: number): Promise<unknown> {
    const { ctx } = this.#stage;
    this.last = madeUpLine(usage, kind, middleOf(ctx), this.#random);
    for (const word of this.last.split(' ').slice(1)) this.madeUp.add(word);
    return ctx.run(this.last);
  }

  /** A plugin may define an action only for a while. */
  #hold(name: string, down: boolean): void {
    const { input } = this.#stage.ctx;
    if (down) {
      this.last = `press ${name}`;
      this.#held.add(name);
    } else {
      this.#held.delete(name);
    }
    if (input.actions.some((action) => action.name === name)) input.hold(name, down ? 1 : 0);
  }

  /** Points at the ground near the player, from above and behind. */
  #aim(): void {
    const { ctx } = this.#stage;
    const offset = () => this.#random() * 8 - 4;
    const target = add(middleOf(ctx), [offset(), 0, offset()]);
    const origin = add(middleOf(ctx), [0.5, 8, 4]);
    ctx.pointer.aim = { origin, direction: normalize(add(target, origin, -1)) };
  }

  async #tryAction(name: string, isOwn: boolean): Promise<Move> {
    this.#make({ name, isOwn }, false);
    await this.#stage.tick(2);
    return { name, isOwn };
  }

  async #tryCommand(command: CommandInfo): Promise<Move | Refused> {
    const { name, usage } = command;
    let refusal: string | undefined;
    for (let attempt = 0; attempt < KINDS_OF_ARGUMENT * 2; attempt++) {
      const kind = attempt >> 1;
      let isRefused = false;
      this.#aim();
      const running = this.#run(usage, kind);
      const line = this.last;
      running.catch((error: unknown) => {
        isRefused = true;
        refusal ??= `To "${line}" it said: ${sentence(messageOf(error))}`;
      });
      await this.#stage.tick(2);
      if (!isRefused) return { name, isOwn: true, command: { usage, kind } };
    }
    return { ...command, refusal: refusal! };
  }

  /** Returns what brings the game back to play, and says what had been done to it. Another world stays open. */
  #noteGame(): () => Promise<string | undefined> {
    const { ctx } = this.#stage;
    const { world } = ctx.map;
    const plugins = ctx.plugins.list();
    return async () => {
      const switched = ctx.plugins.list().filter(({ state }, index) => state !== plugins[index]!.state);
      const { making, playback } = ctx.recordings;
      for (const { id, state } of switched) ctx.plugins.switch(id, state !== 'on');
      if (making) await ctx.recordings.stop();
      if (playback) await ctx.recordings.leave();
      if (switched.length > 0) return 'switches a plugin';
      if (making || playback) return 'starts a recording or a replay';
      return ctx.map.world === world ? undefined : 'opens another world';
    };
  }
}
