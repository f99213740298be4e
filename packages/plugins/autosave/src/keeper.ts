import type { MapApi, MapToken, Vec3, WorldInfo } from '@gable/core';
import type { NamedWorld } from './contract.ts';
import { Parts } from './parts.ts';
import type { Writer } from './writer.ts';

/** Cells sideways that the player must go before that counts as a change to a world that is not kept yet. */
const STRAY = 1;

/** All that is known of one open world and its saving. It outlasts the plugin being switched off and on. */
export class Keeper {
  readonly parts: Parts;
  /** What the world is called, or will be called if it is kept. */
  name: string | undefined;
  /** There is none until the world is kept, and none while another tab owns it. */
  writer: Writer | undefined;
  /** The kept world that this one shows, while another tab owns it. */
  elsewhere: NamedWorld | undefined;
  /** It is to be kept, even if it has not changed. */
  wanted = false;
  /** The world's count of changes when it was last saved, or when it began. */
  savedChanges = 0;
  /** That count when the latest save began, which may not have been written yet. */
  savingChanges = 0;
  /** How many saves of it have begun. A save that has paused tells by this that another has overtaken it. */
  saves = 0;
  /** The player has deleted it, so nothing may store it again. */
  isDeleted = false;
  /** Whether the last write has failed. */
  failing = false;
  /** The latest picture, and whether the library has any. */
  picture: Uint8Array | undefined;
  hasStoredPicture = false;
  /** There is none until the engine has been asked to open it. */
  world: WorldInfo | undefined;
  /** When it was last the open world, as far as the library is told. */
  playedAt = Date.now();
  #token: MapToken | undefined;
  #start: Vec3 | undefined;
  #strayed = false;

  constructor(parts = new Parts()) {
    this.parts = parts;
  }

  get kept(): NamedWorld | undefined {
    return this.writer && { id: this.writer.id, name: this.name! };
  }

  get isChanged(): boolean {
    return this.world !== undefined && this.world.changes !== this.savedChanges;
  }

  /** Whether it has become something to keep, and is not kept yet. */
  get isDue(): boolean {
    if (this.writer) return false;
    return this.wanted || (!this.world?.transient && (this.isChanged || this.#strayed));
  }

  /** Whether it has something to save besides motion and the clock. */
  get hasNews(): boolean {
    return this.writer ? this.isChanged : this.isDue;
  }

  /** Whether it was opened only to be looked at, and has changes that nothing is going to save. A trial's and a server's do not count. */
  get hasUnkeptChanges(): boolean {
    if (this.world?.trialOf || this.world?.online) return false;
    return this.world?.transient === true && !this.writer && !this.wanted && this.isChanged;
  }

  /** Takes what has changed from the map, which must be this world's. */
  follow(map: MapApi): void {
    const changes = map.changesSince(this.#token, { session: true });
    const touched = this.parts.apply(changes);
    this.writer?.touch(touched);
    this.#token = changes.token;
  }

  /** Falling and bobbing are not the player's doing, so only the way sideways counts. */
  seePlayerAt(place: Vec3): void {
    this.#start ??= place;
    const distance = Math.hypot(place[0] - this.#start[0], place[2] - this.#start[2]);
    if (distance > STRAY) this.#strayed = true;
  }

  /** Another tab has the world now. What has not been saved here, and whatever changes from now on, goes to a copy. */
  lose(): void {
    this.elsewhere = this.kept;
    this.wanted = this.writer?.isUnconfirmed ?? false;
    this.writer = undefined;
    this.failing = false;
    this.#start = undefined;
    this.#strayed = false;
  }
}
