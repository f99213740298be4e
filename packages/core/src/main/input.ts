import * as check from '../check.ts';
import { GableError, suggest } from '../errors.ts';
import type { Message } from '../exchange/protocol.ts';
import { type Vec3, ZERO, sameVec } from '../math.ts';
import { Hooks, Registry } from '../plugin/hooks.ts';
import type { Dispose } from '../plugin/ports.ts';
import type { Owner } from '../plugin/scope.ts';

export interface ButtonOptions {
  /** For help sheets and settings. */
  readonly label?: string;
  /**
   * The controls that press it. A key code (`KeyW`, `Space`) goes by position. A character (`b`, `?`, `Ctrl+z`,
   * `Ctrl+Shift+z`) goes by what the key types, and `Ctrl` is also Cmd. `Mouse0` is the main mouse button.
   */
  readonly bindings?: readonly string[];
  /** Where the bindings are live: `['play']` by default. `global` is always live. */
  readonly contexts?: readonly string[];
}

export interface Button {
  readonly down: boolean;
  /** From 0 to 1. A tap between two frames still shows for one. */
  readonly value: number;
  onPress(listener: () => unknown): Button;
  onRelease(listener: () => unknown): Button;
}

export type AxisOptions = Omit<ButtonOptions, 'bindings'> &
  Readonly<Record<'left' | 'right' | 'up' | 'down', readonly string[]>>;

export interface ActionInfo extends Required<ButtonOptions> {
  readonly name: string;
  readonly plugin: string;
}

export interface InputApi {
  /** Defines a named action. The worker sees it too, as `ctx.actions.pressed(name)`. */
  button(name: string, options?: ButtonOptions): Button;
  /** Four buttons, `name.left` and so on, read as a direction of at most unit length, with `y` up. */
  axis(name: string, options: AxisOptions): { readonly x: number; readonly y: number };
  /** Gives the worker a direction in world space, which it reads as `ctx.actions.vector(name)`. */
  send(name: string, value: Vec3): void;
  /** Puts a context on the stack. Only the top one's bindings are live, and the global ones. */
  pushContext(name: string): Dispose;
  readonly context: string;
  /** The pointer's travel in CSS pixels, and the wheel's in notches, since the last frame. */
  readonly motion: { x: number; y: number; wheel: number };
  readonly actions: readonly ActionInfo[];
  /** Replaces an action's bindings; `null` brings back its own. */
  rebind(name: string, bindings: readonly string[] | null): void;
  /** Reports a control of some device, from 0 to 1. This is how a plugin adds a device. */
  feed(control: string, value: number): void;
  /** Holds or lets go of an action by name, whatever the context, as an on-screen button would. */
  hold(name: string, value: number): void;
  /** Gives the next control that is pressed, on any device, to `listener` and to no action. It is for rebinding. */
  capture(listener: (control: string) => unknown): Dispose;
}

class Action {
  /** How far each control that holds it is pressed. */
  readonly sources = new Map<string, number>();
  readonly pressHooks: Hooks;
  readonly releaseHooks: Hooks;
  readonly info: ActionInfo;
  value = 0;
  /** The highest value since the last frame. */
  peak = 0;

  constructor(info: ActionInfo) {
    this.info = info;
    this.pressHooks = new Hooks(`press ${info.name}`);
    this.releaseHooks = new Hooks(`release ${info.name}`);
  }
}

const BY_NAME = '';
const DOWN_FROM = 0.5;

/** Turns the controls of any device into named actions. */
export class Input {
  readonly motion = { x: 0, y: 0, wheel: 0 };
  readonly #post: (message: Message) => void;
  readonly #actions = new Map<string, Action>();
  readonly #rebound = new Map<string, readonly string[]>();
  readonly #vectors = new Map<string, Vec3>();
  readonly #peaked: Action[] = [];
  readonly #captures = new Registry<(control: string) => unknown>();
  readonly #contexts = new Registry<{ name: string }>(() => this.#switchContext());
  #context = 'play';

  constructor(post: (message: Message) => void) {
    this.#post = post;
  }

  get context(): string {
    return this.#context;
  }

  get capturing(): boolean {
    return this.#captures.items.length > 0;
  }

  isBound = (control: string): boolean => this.#boundTo(control).length > 0;

  feed = (control: string, value: number): void => {
    if (value > 0 && this.capturing) return void (value >= DOWN_FROM && this.#captures.items.at(-1)!(control));
    for (const action of value > 0 ? this.#boundTo(control) : this.#actions.values()) this.#set(action, control, value);
  };

  hold = (name: string, value: number): void => this.#set(this.#named(name), BY_NAME, value);

  /** For when the page loses the keyboard, and so will never hear of keys coming up. */
  releaseControls(): void {
    for (const action of this.#actions.values()) this.#releaseControlsOf(action);
  }

  releaseNamed(): void {
    for (const action of this.#actions.values()) this.#set(action, BY_NAME, 0);
  }

  endFrame(): void {
    this.motion.x = this.motion.y = this.motion.wheel = 0;
    while (this.#peaked.length > 0) this.#peaked.pop()!.peak = 0;
  }

  /** Tells a worker that has just started what is being held. */
  repeat(): void {
    for (const [name, { value }] of this.#actions)
      if (value >= DOWN_FROM) this.#post({ kind: 'button', name, down: true, already: true });
    for (const [name, value] of this.#vectors) this.#post({ kind: 'vector', name, value });
  }

  apiFor(owner: Owner): InputApi {
    const context = () => this.context;
    const actions = () =>
      [...this.#actions.values()].map(({ info }) => ({ ...info, bindings: this.#bindingsOf(info) }));
    return {
      button: (name, options) => this.#define(owner, name, options),
      axis: (name, options) => this.#axis(owner, name, options),
      send: (name, value) => {
        if (!this.#vectors.has(name)) {
          this.#vectors.set(name, ZERO);
          owner.onDispose(() => {
            this.#send(name, ZERO);
            this.#vectors.delete(name);
          });
        }
        if (value !== ZERO || this.#vectors.get(name) !== ZERO)
          this.#send(name, value === ZERO ? ZERO : check.vector(`The action "${name}"`, value));
      },
      pushContext: (name) => this.#contexts.add(owner, { name }),
      get context() {
        return context();
      },
      get actions() {
        return actions();
      },
      motion: this.motion,
      rebind: (name, bindings) => {
        if (bindings)
          this.#rebound.set(
            name,
            check.list('bindings', bindings).map((one) => check.text('a binding', one)),
          );
        else this.#rebound.delete(name);
      },
      feed: this.feed,
      hold: this.hold,
      capture: (listener) => {
        const end: Dispose = this.#captures.add(
          owner,
          owner.guard('capture', (control: string) => {
            end();
            return listener(control);
          }),
        );
        return end;
      },
    };
  }

  #send(name: string, value: Vec3): void {
    if (sameVec(this.#vectors.get(name) ?? ZERO, value)) return;
    this.#vectors.set(name, value);
    this.#post({ kind: 'vector', name, value });
  }

  #define(
    owner: Owner,
    name: string,
    { label = name, bindings = [], contexts = ['play'] }: ButtonOptions = {},
  ): Button {
    const other = this.#actions.get(name)?.info.plugin;
    if (other)
      throw new GableError(`Plugins "${other}" and "${owner.id}" both define the action "${name}". Rename one.`);
    const action = new Action({ name, label, bindings, contexts, plugin: owner.id });
    this.#actions.set(name, action);
    owner.onDispose(() => {
      for (const source of action.sources.keys()) this.#set(action, source, 0);
      this.#actions.delete(name);
    });
    const button: Button = {
      get down() {
        return action.value >= DOWN_FROM;
      },
      get value() {
        return action.value || action.peak;
      },
      onPress(listener) {
        action.pressHooks.add(owner, listener);
        return button;
      },
      onRelease(listener) {
        action.releaseHooks.add(owner, listener);
        return button;
      },
    };
    return button;
  }

  #axis(owner: Owner, name: string, options: AxisOptions) {
    const [left, right, up, down] = (['left', 'right', 'up', 'down'] as const).map((way) =>
      this.#define(owner, `${name}.${way}`, {
        ...options,
        label: `${options.label ?? name} ${way}`,
        bindings: options[way],
      }),
    ) as [Button, Button, Button, Button];
    const size = () => Math.sqrt(Math.max(1, (right.value - left.value) ** 2 + (up.value - down.value) ** 2));
    return {
      get x() {
        return (right.value - left.value) / size();
      },
      get y() {
        return (up.value - down.value) / size();
      },
    };
  }

  #named(name: string): Action {
    const action = this.#actions.get(name);
    if (action) return action;
    throw new GableError(`There is no action "${name}". ${suggest(name, this.#actions.keys())}`);
  }

  #bindingsOf = (info: ActionInfo) => this.#rebound.get(info.name) ?? info.bindings;
  #isLive = ({ info }: Action) => info.contexts.includes('global') || info.contexts.includes(this.context);

  #boundTo(control: string): Action[] {
    return [...this.#actions.values()].filter(
      (one) => this.#isLive(one) && this.#bindingsOf(one.info).includes(control),
    );
  }

  #switchContext(): void {
    this.#context = this.#contexts.items.at(-1)?.name ?? 'play';
    for (const action of this.#actions.values()) if (!this.#isLive(action)) this.#releaseControlsOf(action);
  }

  #releaseControlsOf(action: Action): void {
    for (const source of action.sources.keys()) if (source !== BY_NAME) this.#set(action, source, 0);
  }

  #set(action: Action, source: string, value: number): void {
    if (value > 0) action.sources.set(source, Math.min(value, 1));
    else if (!action.sources.delete(source)) return;
    const wasDown = action.value >= DOWN_FROM;
    action.value = Math.max(0, ...action.sources.values());
    if (action.peak === 0) this.#peaked.push(action);
    action.peak = Math.max(action.peak, action.value);
    const down = action.value >= DOWN_FROM;
    if (down === wasDown) return;
    this.#post({ kind: 'button', name: action.info.name, down });
    (down ? action.pressHooks : action.releaseHooks).call();
  }
}
