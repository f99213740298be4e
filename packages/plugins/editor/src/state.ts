import {
  type Box,
  type Button,
  type Dispose,
  type MainContext,
  type Owner,
  type Vec3,
  Cancelled,
  GableError,
  Registry,
  clamp,
  suggest,
} from '@gable/core';
import { type Signal, computed, effect, signal } from '@gable/ui';
import { Access, MAYBE_LOST, NO_EDITOR } from './access.ts';
import type { Clip } from './clip.ts';
import type contract from './contract.ts';
import type { Tool } from './contract.ts';
import { type Changes, History } from './history.ts';
import type { Floating } from './reversals.ts';
import { ToolFields } from './tool-fields.ts';

export type EditorContext = MainContext<typeof contract>;

/** The greatest thickness of the Box and Select tools, in cells. */
export const MOST_DEPTH = 512;
/** The widest brush, in cells. */
export const MOST_SIZE = 64;

export function toggle(flag: Signal<boolean>): void {
  flag.value = !flag.value;
}

/** Something selected that is not a box of cells, such as a marker. */
export interface Subject {
  delete(): unknown;
  rotate(): unknown;
  move(by: Vec3): unknown;
  deselect(): unknown;
}

/** What the editor's parts share. The interface follows its signals. */
export class EditorState {
  readonly editing = signal(false);
  readonly tools = signal<readonly Tool[]>([]);
  readonly toolName = signal('place');
  readonly block = signal('stone');
  readonly fields = new ToolFields();
  readonly depth = this.fields.depth;
  readonly name = this.fields.name;
  readonly size = this.fields.size;
  readonly selection = signal<Box | null>(null);
  /** What was last moved or pasted, until it is put down. */
  readonly lastFloating = signal<Floating | null>(null);
  /** The same, unless something else has been selected since. */
  readonly floating = computed(() => {
    const last = this.lastFloating.value;
    return last?.box === this.selection.value ? last : null;
  });
  readonly clip = signal<Clip | null>(null);
  readonly flying = signal(false);
  readonly helping = signal(false);
  /** Why the last thing tried was not done. */
  readonly problem = signal('');
  readonly steps = signal({ undo: 0, redo: 0, bytes: 0 });
  /** Each ends a drag that is under way, takes its changes back, and returns whether there was one. */
  readonly dragCancellers = new Registry<() => boolean>();
  /** While there is one, the keys that work on the selection work on this instead. */
  readonly subject = signal<Subject | null>(null);
  /** The options, for views to follow. They hide the editor from a guest on a server, and its tools from a game of items. */
  readonly options: Readonly<Signal<EditorContext['options']>>;
  readonly access: Access;
  readonly history: History;
  /** Whether the tool's button is down. */
  using = false;
  sentAhead: Promise<unknown> = Promise.resolve();
  readonly #ctx: EditorContext;
  /** How many plugins have the controls that the tools would take during play. */
  readonly #itemPlugins = signal(0);
  #queue: Promise<unknown> = Promise.resolve();
  #era = 0;
  /** The block that is chosen when a world opens. */
  #firstBlock = this.block.value;

  constructor(ctx: EditorContext) {
    this.#ctx = ctx;
    this.access = new Access(ctx);
    const options = signal({ ...ctx.options });
    ctx.onOptions((now) => {
      options.value = { ...now };
    });
    this.options = computed(() => {
      const given = options.value;
      if (!this.access.mayEdit) return { ...given, inPlay: false, editButton: false };
      return this.#itemPlugins.value > 0 && !given.besideItems ? { ...given, inPlay: false } : given;
    });
    ctx.onDispose(
      effect(() => {
        if (!this.access.mayEdit) this.editing.value = false;
      }),
    );
    this.history = new History(
      { ctx, selection: this.selection, floating: this.lastFloating },
      () => ctx.options.historyMegabytes * 2 ** 20,
      () => {
        this.steps.value = this.history.state;
      },
    );
    ctx.onDispose(this.toolName.subscribe((name) => this.fields.follow(name)));
    ctx.map.onOpen(({ world, rejoined }) => {
      if (rejoined) return;
      this.forgetMap();
      // A player who travels to another level keeps the block in hand.
      if (world === ctx.map.world) return;
      this.block.value = this.#firstBlock;
      this.fields.reset();
    });
  }

  takePlayControls(user: Owner): Dispose {
    this.#itemPlugins.value++;
    return user.onDispose(() => this.#itemPlugins.value--);
  }

  /** Drops all that belongs to the map that was open. */
  forgetMap(): void {
    this.cancelDrag();
    this.#era++;
    this.history.clear();
    this.selection.value = null;
    this.lastFloating.value = null;
  }

  /** The chosen tool, unless its plugin has stopped. */
  get tool(): Tool | undefined {
    return this.tools.value.find(({ name }) => name === this.toolName.value);
  }

  /** Makes an action live while editing, and also in play for as long as `inPlay` says so. */
  alsoInPlay(button: Button, inPlay = (options: EditorContext['options']) => options.inPlay): Button {
    this.#ctx.onDispose(this.options.subscribe((now) => button.setContexts(inPlay(now) ? ['play', 'edit'] : ['edit'])));
    return button;
  }

  /** A guest on a server is told why they cannot edit. */
  setEditing(on: boolean): void {
    if (on && !this.access.mayEdit) this.#ctx.notify(NO_EDITOR);
    else this.editing.value = on;
  }

  /**
   * For the edits of a drag. On a server each would hold up the next for a round trip, so there the drag goes on at
   * once, and the stroke's end waits for `sentAhead`.
   */
  sendAhead(edits: Promise<unknown>): Promise<unknown> | undefined {
    if (!this.access.online) return edits;
    const reported = edits.catch((error: unknown) => this.#report(error));
    this.sentAhead = this.sentAhead.then(() => reported);
    return undefined;
  }

  choose(name: string): void {
    const names = this.tools.value.map((tool) => tool.name);
    if (!names.includes(name)) throw new GableError(`There is no tool "${name}". ${suggest(name, names)}`);
    this.toolName.value = name;
    this.problem.value = '';
  }

  /** A block that a game chooses before any map has opened is the one that every world begins with. */
  chooseBlock(name: string): void {
    this.block.value = name;
    if (this.#ctx.map.revision === 0) this.#firstBlock = name;
  }

  /** A depth beyond the limits becomes the nearest within them. */
  setDepth(cells: number): void {
    this.depth.value = clamp(cells, 1, MOST_DEPTH);
  }

  /** A size beyond the limits becomes the nearest within them. */
  setSize(cells: number): void {
    this.size.value = clamp(cells, 1, MOST_SIZE);
  }

  /** During a drag, the thing to take back is the drag. */
  undo = (): Promise<boolean> => (this.cancelDrag() ? this.inTurn(() => true) : this.#step(this.history.undo));
  redo = (): Promise<boolean> => this.#step(this.history.redo);

  #step(take: () => Promise<boolean>): Promise<boolean> {
    return this.inTurn(() => {
      this.access.requireConnection();
      return take();
    });
  }

  /** Returns whether there was a drag. */
  cancelDrag(): boolean {
    return this.dragCancellers.items.some((cancel) => cancel());
  }

  /** Makes changes as one step of the history, after all that was asked for before. */
  change = (work: (changes: Changes) => unknown): Promise<void> =>
    this.inTurn(async () => {
      await work(this.begin());
    });

  /** Notes the history, the selection, the block and the tools' fields. Call the result when the same map is open again. */
  keep(): (state?: EditorState) => void {
    const history = this.history.keep();
    const selection = this.selection.peek();
    const floating = this.lastFloating.peek();
    const block = this.block.peek();
    const giveFields = this.fields.keep();
    return (state = this) => {
      state.history.restore(history);
      state.selection.value = selection;
      state.lastFloating.value = floating;
      state.block.value = block;
      giveFields(state.fields);
    };
  }

  /** Like `inTurn`, with a refusal going to the status line. */
  later(work: () => unknown): void {
    this.attempt(() => this.inTurn(work));
  }

  /** Runs work after all that was asked for before it, so that each click sees what the one before has done. */
  inTurn<T>(work: () => T | Promise<T>): Promise<T> {
    const era = this.#era;
    const result = this.#queue.then(() => {
      if (era !== this.#era) throw new Cancelled('The map was replaced.');
      return work();
    });
    this.#queue = result.catch(() => {});
    return result;
  }

  /** Starts one step of the history, with refusals going to the status line. */
  begin(): Changes {
    const changes = this.history.begin();
    this.problem.value = '';
    return {
      ...changes,
      edit: async (edit) => {
        this.access.requireEditor();
        this.access.requireConnection();
        const result = await changes.edit(edit);
        if (result.refused) this.problem.value = result.refused;
        return result;
      },
    };
  }

  /** For work that a key or a button starts, where nobody waits to hear of a refusal. */
  attempt(work: () => unknown): void {
    // An async function turns a throw into a rejection, so both are reported in one place.
    const run = async () => work();
    run().catch((error: unknown) => this.#report(error));
  }

  #report(error: unknown): void {
    if (error instanceof Cancelled) {
      if (this.access.isCutOff) this.#warn(MAYBE_LOST);
    } else if (error instanceof GableError) {
      this.#warn(error.message);
    } else {
      this.#ctx.fail('an edit', error);
    }
  }

  #warn(text: string): void {
    this.problem.value = text;
    this.#ctx.notify({ level: 'warning', text });
  }
}
