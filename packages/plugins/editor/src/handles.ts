import { type Dispose, type Owner, type Ray, Registry, type Vec3, positionOn, rayThrough } from '@gable/core';
import { useRender } from '@gable/render';
import { type HandleShape, amountAt, drawHandle, missOf } from './handle-shapes.ts';
import type { Changes } from './history.ts';
import type { EditorContext, EditorState } from './state.ts';

/** Something in the picture to drag, by mouse or finger. A drag is one step of the history, and Escape takes it back. */
export interface Handle extends HandleShape {
  /** Tells it from the others that are shown, and stays the same while it moves. */
  readonly name: string;
  /** The amount is a multiple of this: in cells, or for a ring in degrees. */
  readonly snap: number;
  /** Called as a drag begins. */
  grab(changes: Changes): HandleDrag;
}

/** Its calls run in turn with all other edits. A `GableError` goes to the status line, and the drag goes on. */
export interface HandleDrag {
  /** `amount` is counted from where the drag began. If the pointer is quicker than this, amounts are skipped. */
  move(amount: number): unknown;
  release?(): unknown;
  /** Called in place of `release`, after the drag's changes have been taken back. */
  cancel?(): unknown;
}

/** The colours of X, Y and Z. */
export const AXIS_COLOURS = ['#ff5a52', '#6fdc5a', '#4f9dff'] as const;
export const AXIS_DIRECTIONS: readonly Vec3[] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];
const HOT = '#ffe45e';
/** How near to a handle counts as on it, in half heights of the picture. */
const MOUSE_REACH = 0.035;
const FINGER_REACH = 0.07;

interface Held {
  readonly handle: Handle;
  readonly changes: Changes;
  readonly drag: HandleDrag;
  /** Where the pointer last was on the handle, and how far it has come, before snapping. */
  last: number;
  travelled: number;
  /** The snapped amount that the pointer asks for, and the one that was last passed on. */
  wanted: number;
  given: number;
  /** The id of the finger that drags, if it is not the `use` action. */
  finger?: number;
}

/** Shows handles while editing, and drags them. A press on one does not reach the tool. */
export class Handles {
  readonly #ctx: EditorContext;
  readonly #state: EditorState;
  readonly #sources = new Registry<() => readonly Handle[] | undefined>();
  #held: Held | undefined;

  constructor(ctx: EditorContext, state: EditorState) {
    this.#ctx = ctx;
    this.#state = state;
    const render = useRender(ctx);
    ctx.system('update', () => {
      if (this.#held?.finger === undefined) this.#follow(ctx.pointer.ray);
      if (!render || !ctx.canvas) return;
      const { hot } = this;
      for (const handle of this.shown) {
        const colour = handle.name === hot?.name ? HOT : handle.colour;
        drawHandle(render.gizmos, ctx.view, ctx.canvas.clientHeight, { ...handle, colour });
      }
    });
    state.dragCancellers.add(ctx, () => this.cancel());
    if (ctx.canvas) this.#readFingers(ctx.canvas);
  }

  /** `source` is asked in each frame for the handles to show. */
  add(owner: Owner, source: () => readonly Handle[]): Dispose {
    return this.#sources.add(owner, owner.guard('handles', source));
  }

  get shown(): Handle[] {
    return this.#state.editing.value ? this.#sources.items.flatMap((source) => source() ?? []) : [];
  }

  get dragging(): boolean {
    return this.#held !== undefined;
  }

  /** The handle that is being dragged, or else the one under the pointer. */
  get hot(): Handle | undefined {
    return this.#held?.handle ?? this.#at(this.#ctx.pointer.ray, MOUSE_REACH);
  }

  /** Begins to drag the handle that a ray points at, and returns whether there is one. */
  press(ray: Ray | null, reach = MOUSE_REACH): boolean {
    if (this.#held) return true;
    const handle = this.#at(ray, reach);
    if (!ray || !handle) return false;
    const changes = this.#state.begin();
    const last = amountAt(handle, ray)!;
    this.#held = { handle, changes, drag: handle.grab(changes), last, travelled: 0, wanted: 0, given: 0 };
    return true;
  }

  release(ray: Ray | null): void {
    this.#follow(ray);
    const held = this.#held;
    this.#held = undefined;
    if (held) this.#state.later(() => held.drag.release?.());
  }

  /** Takes the drag back, and returns whether there was one. */
  cancel(): boolean {
    const held = this.#held;
    if (!held) return false;
    this.#held = undefined;
    held.wanted = held.given;
    this.#state.later(async () => {
      await held.changes.revert();
      await held.drag.cancel?.();
    });
    return true;
  }

  #at(ray: Ray | null, reach: number): Handle | undefined {
    if (!ray) return undefined;
    let nearest: Handle | undefined;
    let least = reach;
    for (const handle of this.shown) {
      const miss = missOf(this.#ctx.view, handle, ray);
      if (miss >= least) continue;
      nearest = handle;
      least = miss;
    }
    return nearest;
  }

  #follow(ray: Ray | null): void {
    const held = this.#held;
    if (!held || !ray) return;
    const { shape, snap } = held.handle;
    const now = amountAt(held.handle, ray);
    if (now === undefined) return;
    const further = now - held.last;
    // An angle jumps by a full turn on the far side of the ring.
    held.travelled += shape === 'ring' ? further - Math.round(further / 360) * 360 : further;
    held.last = now;
    // Adding 0 turns -0 into 0.
    const wanted = Math.round(held.travelled / snap) * snap + 0;
    if (wanted === held.wanted) return;
    held.wanted = wanted;
    this.#state.later(() => {
      if (held.given === held.wanted) return undefined;
      held.given = held.wanted;
      this.#state.problem.value = '';
      return held.drag.move(held.given);
    });
  }

  /** A finger on a handle drags it at once, where elsewhere it would turn the camera. So these listeners go first. */
  #readFingers(canvas: HTMLCanvasElement): void {
    const ctx = this.#ctx;
    const ending = new AbortController();
    ctx.onDispose(() => ending.abort());
    const rayOf = (event: PointerEvent) => rayThrough(ctx.view, ...positionOn(canvas, event));
    const listen = (type: `pointer${'down' | 'move' | 'up' | 'cancel'}`, handle: (event: PointerEvent) => void) =>
      canvas.addEventListener(type, ctx.guard('handle', handle), { capture: true, signal: ending.signal });
    const isDragging = (event: PointerEvent) => this.#held?.finger === event.pointerId;

    listen('pointerdown', (event) => {
      if (event.pointerType !== 'touch') return;
      // A second finger is a touch screen's Escape.
      if (this.#held?.finger !== undefined) this.cancel();
      if (this.#held || !event.isPrimary || !this.press(rayOf(event), FINGER_REACH)) return;
      this.#held!.finger = event.pointerId;
      event.stopImmediatePropagation();
    });
    listen('pointermove', (event) => {
      if (isDragging(event)) this.#follow(rayOf(event));
    });
    listen('pointerup', (event) => {
      if (isDragging(event)) this.release(rayOf(event));
    });
    listen('pointercancel', (event) => {
      if (isDragging(event)) this.cancel();
    });
  }
}
