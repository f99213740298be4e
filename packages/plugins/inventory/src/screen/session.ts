import { Cancelled, type Entity, messageOf } from '@gable/core';
import { signal } from '@gable/ui';
import { Container } from '../components.ts';
import type { Page } from '../page.ts';
import type { SlotRef } from '../service.ts';
import type { Slots, Stack } from '../stacks.ts';

/** Items that the player has lifted. That is only a look: they stay in their slot until they are put somewhere. */
export interface Lifted extends SlotRef {
  readonly stack: Stack;
}

export const isSame = (one: SlotRef | undefined, other: SlotRef | undefined) =>
  one?.holder === other?.holder && one?.slot === other?.slot;

/** One showing of the bag's screen, perhaps beside a container: what is lifted, and what each gesture does. */
export class Session {
  readonly page: Page;
  readonly player: Entity;
  readonly container: Entity | undefined;
  readonly chest = signal<typeof Container.defaults | undefined>(undefined);
  readonly lifted = signal<Lifted | undefined>(undefined);
  /** The slot that is under the pointer or has the focus. */
  readonly current = signal<SlotRef | undefined>(undefined);
  readonly problem = signal('');

  constructor(page: Page, player: Entity, container: Entity | undefined) {
    this.page = page;
    this.player = player;
    this.container = container;
    this.refresh();
  }

  /** Returns false if the player or the container has gone. */
  refresh(): boolean {
    const { ctx, bag } = this.page;
    const now = ctx.store(Container).get(this.container ?? 0);
    if (now?.slots !== this.chest.value?.slots) this.chest.value = now;
    const lifted = this.lifted.value;
    const there = lifted && this.stackAt(lifted);
    if (lifted && there?.item !== lifted.stack.item) this.lifted.value = undefined;
    else if (lifted && there && there.count < lifted.stack.count) this.lifted.value = { ...lifted, stack: there };
    return (
      ctx.focus() === this.player && bag.value !== undefined && (this.container === undefined || now !== undefined)
    );
  }

  slotsOf(holder: Entity): Slots {
    return (holder === this.player ? this.page.bag : this.chest).value?.slots ?? [];
  }

  stackAt({ holder, slot }: SlotRef): Stack | null {
    return this.slotsOf(holder)[slot] ?? null;
  }

  /** What a slot shows, which leaves out what has been lifted from it. */
  shownAt(place: SlotRef): Stack | null {
    const stack = this.stackAt(place);
    const lifted = this.lifted.value;
    if (!stack || !lifted || !isSame(lifted, place) || lifted.stack.count >= stack.count) return stack;
    return { ...stack, count: stack.count - lifted.stack.count };
  }

  lift(place: SlotRef, share = 1): void {
    const stack = this.stackAt(place);
    this.lifted.value = stack ? { ...place, stack: { ...stack, count: Math.ceil(stack.count * share) } } : undefined;
  }

  /** Lifts a stack, or puts down all that is lifted. */
  choose(place: SlotRef): void {
    if (this.lifted.value) this.putDown(place);
    else this.lift(place);
  }

  /** Lifts half of a stack, or puts down one of those that are lifted. */
  split(place: SlotRef): void {
    const lifted = this.lifted.value;
    if (!lifted) return this.lift(place, 0.5);
    const there = this.stackAt(place);
    if (there && there.item !== lifted.stack.item) return;
    if (!isSame(lifted, place)) this.#move(lifted, place, 1);
    this.#keep(lifted.stack.count - 1);
  }

  halve(): void {
    this.#keep(Math.ceil((this.lifted.value?.stack.count ?? 0) / 2));
  }

  /** With `null` they are thrown. */
  putDown(to: SlotRef | Entity | null): void {
    const lifted = this.lifted.value;
    this.lifted.value = undefined;
    if (lifted) this.#move(lifted, to, lifted.stack.count);
  }

  /** Sends what is lifted, or else a slot's stack, to the other container, or between the hotbar and the rest. */
  send(place: SlotRef | undefined): void {
    if (!this.lifted.value && place) this.lift(place);
    const isOwn = this.lifted.value?.holder === this.player;
    this.putDown(isOwn ? (this.container ?? this.player) : this.player);
  }

  toHotbar(from: SlotRef, slot: number): void {
    this.lift(from);
    this.putDown({ holder: this.player, slot });
  }

  #keep(count: number): void {
    const lifted = this.lifted.value;
    this.lifted.value = lifted && count > 0 ? { ...lifted, stack: { ...lifted.stack, count } } : undefined;
  }

  #move({ holder, slot }: SlotRef, to: SlotRef | Entity | null, count: number): void {
    this.problem.value = '';
    this.page.ctx.ports.move.request({ from: { holder, slot }, to, count }).catch((error: unknown) => {
      if (!(error instanceof Cancelled)) this.problem.value = messageOf(error);
    });
  }
}
