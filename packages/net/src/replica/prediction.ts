import { type Entity, Transform, sameVec } from '@gable/core';
import type { Simulation } from '@gable/physics-worker/host';
import type { PlayerMessage, Snapshot } from '../protocol.ts';
import { Fades } from './fades.ts';
import { noteHeld } from './held.ts';
import { Journal } from './journal.ts';
import { LiveRows, type Place, positionOf } from './live-rows.ts';
import { Lookahead } from './lookahead.ts';
import { Playback } from './playback.ts';
import { PredictedEdits } from './predicted-edits.ts';
import { type RowsByEntity, mergeRows, sameRow } from './rows.ts';
import { Scenery } from './scenery.ts';
import { type Outset, type PendingStep, Steps } from './steps.ts';
import { Truth } from './truth.ts';

/** Predicted entities count up from here, so that they are the youngest and never meet the server's. */
export const FIRST_PREDICTED: Entity = 2 ** 40;

/** Runs the plugins' halves. */
export interface Runner {
  handle(message: PlayerMessage): void;
  tick(): void;
}

/** Keeps the live world at the server's last word, with this player's later steps on top of it. */
export class Prediction {
  readonly steps: Steps;
  readonly edits: PredictedEdits;
  readonly fades: Fades;
  /** How often the own character was not where it had been predicted. */
  corrections = 0;
  /** How often the pending steps were taken again. */
  replays = 0;
  isReplaying = false;
  readonly #sim: Simulation;
  readonly #runner: Runner;
  readonly #inputs: readonly string[];
  readonly #truth: Truth;
  readonly #scenery: Scenery;
  readonly #lookahead: Lookahead;
  readonly #journal: Journal;
  readonly #playback = new Playback();
  /** The step that changes are put down to. It is the open one, except in a replay. */
  #current: PendingStep | undefined;
  /** The own entity, once a step has moved it. Until then the server may be the only one that does. */
  #steered: Entity | undefined;
  #serverTick: number;

  /** `inputs` are the keys of the input ports that take part. */
  constructor(sim: Simulation, runner: Runner, inputs: readonly string[]) {
    this.#sim = sim;
    this.#runner = runner;
    this.#inputs = inputs;
    this.#serverTick = sim.tick;
    sim.entities.nextId = FIRST_PREDICTED;
    this.#truth = new Truth(sim.entities);
    this.fades = new Fades(sim.entities);
    const live = new LiveRows(sim);
    this.#lookahead = new Lookahead(sim, live, this.#truth, this.fades);
    this.#scenery = new Scenery(sim.entities, live, this.#truth, this.#lookahead);
    this.#journal = new Journal(sim.entities);
    this.steps = new Steps(() => this.#outset());
    this.edits = new PredictedEdits(sim, (cells) => (this.#current ?? this.steps.open).cells.push(cells));
  }

  /** Handles a message of the open step. */
  handle(message: PlayerMessage): void {
    this.steps.open.predicted.push(message);
    this.#runner.handle(message);
  }

  /** Ends the open step with a tick. */
  tick(): void {
    this.watch();
    this.#runTick();
    this.steps.close(true);
  }

  /** Lets a tick pass for everything but this player. */
  watch(): void {
    this.#playback.tick();
    this.#showOthers();
    this.fades.tick();
  }

  /** For when no ticks are run: puts everything where it last was on the server. */
  catchUp(): void {
    this.#playback.catchUp();
    this.#showOthers();
    this.fades.endAll();
  }

  /** Puts what the plugins have changed down to the step in hand. */
  note(): void {
    const { rows } = this.#current ?? this.steps.open;
    this.#journal.takeInto(rows);
    for (const [entity, changed] of rows) this.#scenery.release(entity, changed);
    const own = this.#sim.players.me.entity;
    if (own !== undefined && rows.get(own)?.has(Transform.name)) this.#steered = own;
  }

  /** Takes in a snapshot's edits and entities. */
  reconcile(snapshot: Snapshot): void {
    const { steps } = this;
    this.note();
    const ownBefore = this.#sim.players.me.entity;
    const placeBefore = this.#placeOf(this.#steered);
    const finished = mergeRows(steps.acknowledge(snapshot.ack).map(({ rows }) => rows));
    const news = this.#truth.apply(snapshot.entities);
    const wasWrong = this.#wasWrong(news, finished, ownBefore);

    const kept = wasWrong ? [] : steps.pending.flatMap(({ cells }) => cells);
    this.#sim.visit(() => this.edits.settle(snapshot.edits, kept));
    this.note();
    this.#showNews(news, finished, snapshot.tick);
    this.#lookahead.guessAgain(snapshot.tick, snapshot.tick + steps.ticksAhead);
    this.#journal.skip();

    // The steps that were taken before the character was known have yet to move it.
    const own = this.#sim.players.me.entity;
    const hasArrived = own !== undefined && own !== ownBefore;
    if (wasWrong || hasArrived) this.#replay(snapshot.tick);
    this.#sim.tick = snapshot.tick + steps.ticksAhead;
    if (placeBefore && !hasArrived) this.#fadeFrom(placeBefore);
  }

  /** Whether the pending steps set out from other rows than the server's, for the own entity or one that they changed. */
  #wasWrong(news: RowsByEntity, finished: RowsByEntity, own: Entity | undefined): boolean {
    const involved = new Set(this.steps.pending.flatMap(({ rows }) => [...rows.keys()]));
    if (own !== undefined) involved.add(own);
    for (const entity of involved) {
      // A row was expected to be as the finished steps left it, or else as it was before this snapshot.
      const expected = new Map([...(news.get(entity) ?? []), ...(finished.get(entity) ?? [])]);
      for (const [name, row] of expected) {
        if (!sameRow(row, this.#truth.rowOf(entity, name))) return true;
      }
    }
    return false;
  }

  /** Shows the server's version of all that no pending step has changed. */
  #showNews(news: RowsByEntity, finished: RowsByEntity, tick: number): void {
    const pending = this.#pendingRows();
    const interval = { from: this.#serverTick, to: tick };
    this.#serverTick = tick;
    this.#playback.arrived(tick);
    for (const [entity, before] of news) {
      const isPredicted = entity === this.#steered || finished.has(entity) || pending.has(entity);
      if (isPredicted) this.#restoreSettled(entity, before.keys(), pending);
      else this.#scenery.follow(entity, before, interval);
    }
    for (const [entity, rows] of finished) this.#restoreSettled(entity, rows.keys(), pending);
  }

  #restoreSettled(entity: Entity, names: Iterable<string>, pending: RowsByEntity): void {
    const unsettled = pending.get(entity);
    const settled = [...names].filter((name) => !unsettled?.has(name));
    const isPredictedGone = unsettled !== undefined && !this.#sim.entities.exists(entity);
    if (settled.length > 0 && !isPredictedGone) this.#scenery.restore(entity, settled);
  }

  /** Goes back to the server's last word, and takes the pending steps again. */
  #replay(tick: number): void {
    const { entities } = this.#sim;
    const { pending } = this.steps;
    const { nextId } = entities;
    this.replays++;
    this.isReplaying = true;
    this.edits.settle(undefined, []);
    this.note();
    this.#scenery.restoreAll(this.#pendingRows());
    this.#lookahead.rewind();
    this.#journal.skip();
    this.#sim.tick = tick;
    pending[0]!.outset.restoreHeld();
    entities.nextId = FIRST_PREDICTED;
    for (const step of pending) this.#takeAgain(step);
    entities.nextId = Math.max(entities.nextId, nextId);
    this.#current = undefined;
    this.isReplaying = false;
  }

  #takeAgain(step: PendingStep): void {
    const { entities } = this.#sim;
    // What it makes gets the same ids as before, so the page sees the same entities.
    entities.nextId = Math.max(entities.nextId, step.outset.nextId);
    this.#current = step;
    step.outset = this.#outset();
    step.rows = new Map();
    step.cells = [];
    for (const message of step.predicted) this.#runner.handle(message);
    this.note();
    if (step.tick) this.#runTick();
  }

  #runTick(): void {
    this.#lookahead.show(this.#sim.tick + 1);
    this.#journal.skip();
    this.#runner.tick();
    this.note();
  }

  #fadeFrom(before: Place): void {
    const after = this.#placeOf(this.#steered);
    if (!after || sameVec(positionOf(before), positionOf(after))) return;
    this.corrections++;
    this.fades.corrected(this.#steered!, before, after);
  }

  #showOthers(): void {
    this.note();
    this.#scenery.tracks.show(this.#playback.time);
    this.#journal.skip();
  }

  #pendingRows(): RowsByEntity {
    return mergeRows(this.steps.pending.map(({ rows }) => rows));
  }

  #placeOf(entity: Entity | undefined): Place | undefined {
    return entity === undefined ? undefined : this.#sim.entities.store(Transform).get(entity);
  }

  #outset(): Outset {
    return { nextId: this.#sim.entities.nextId, restoreHeld: noteHeld(this.#sim, this.#inputs) };
  }
}
