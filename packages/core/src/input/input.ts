import * as check from '../check.ts';
import { GableError, suggest } from '../errors.ts';
import type { Message } from '../exchange/protocol.ts';
import { type Vec3, ZERO, sameVec } from '../math.ts';
import { Hooks, Registry } from '../plugin/hooks.ts';
import type { Dispose } from '../plugin/ports.ts';
import type { Owner } from '../plugin/scope.ts';
import type { ActionInfo, AxisOptions, Button, ButtonOptions, Device, InputApi } from './api.ts';
import { Clicks } from './clicks.ts';
import { deviceOf } from './device.ts';
import { Overlaps } from './overlaps.ts';

/** The names that have ever been defined, also by plugins that are off now. */
export interface DefinedActions {
  readonly buttons: ReadonlySet<string>;
  readonly vectors: ReadonlySet<string>;
}

class Action {
  /** How far each control that holds it is pressed. */
  readonly sources = new Map<string, number>();
  readonly pressHooks: Hooks;
  readonly releaseHooks: Hooks;
  /** It shares its controls on purpose. */
  readonly shared: boolean;
  info: ActionInfo;
  value = 0;
  /** The highest value since the last frame. */
  peak = 0;

  constructor(info: ActionInfo, shared: boolean) {
    this.shared = shared;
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
  readonly defined = { buttons: new Set<string>(), vectors: new Set<string>() };
  readonly clicks = new Clicks(
    this.motion,
    (control, value) => this.#feedGesture(control, value),
    (control) => this.isBound(control),
  );
  device: Device = 'keys';
  readonly #overlaps: Overlaps;
  readonly #post: (message: Message) => void;
  readonly #actions = new Map<string, Action>();
  readonly #rebound = new Map<string, readonly string[]>();
  readonly #vectors = new Map<string, Vec3>();
  readonly #peaked: Action[] = [];
  readonly #controlsDown = new Set<string>();
  readonly #controlHooks = new Hooks<[control: string, down: boolean]>('control');
  readonly #captures = new Registry<(control: string) => unknown>();
  readonly #contexts = new Registry<{ name: string }>(() => this.#switchContext());
  #context = 'play';

  constructor(post: (message: Message) => void, warn: (text: string) => void) {
    const unshared = () => [...this.#actions.values()].filter(({ shared }) => !shared);
    this.#post = post;
    this.#overlaps = new Overlaps(() => unshared().map(this.#infoOf), warn);
  }

  get context(): string {
    return this.#context;
  }

  get capturing(): boolean {
    return this.#captures.items.length > 0;
  }

  isBound = (control: string): boolean => this.#boundTo(control).length > 0;

  feed = (control: string, value: number): void => {
    const capture = this.#captures.items.at(-1);
    if (value > 0 && capture) {
      if (value >= DOWN_FROM) capture(control);
      return;
    }
    const context = this.#context;
    this.#noteControl(control, value >= DOWN_FROM);
    // A control that comes up lets go of every action, since the bindings may have changed while it was down.
    const actions = value > 0 ? this.#boundTo(control) : this.#actions.values();
    for (const action of actions) this.#set(action, control, value);
    // A press that has changed the context must not go on to click in the new one.
    if (value < DOWN_FROM || context === this.#context) this.clicks.note(control, value >= DOWN_FROM);
  };

  hold = (name: string, value: number): void => this.#set(this.#named(name), BY_NAME, value);

  /** For when the page loses the keyboard, and so will never hear of keys coming up. */
  releaseControls(): void {
    this.clicks.forget();
    for (const control of this.#controlsDown) this.#noteControl(control, false);
    for (const action of this.#actions.values()) this.#releaseControlsOf(action);
  }

  releaseNamed(): void {
    for (const action of this.#actions.values()) this.#set(action, BY_NAME, 0);
  }

  endFrame(): void {
    this.clicks.endFrame();
    this.motion.x = 0;
    this.motion.y = 0;
    this.motion.wheel = 0;
    while (this.#peaked.length > 0) this.#peaked.pop()!.peak = 0;
  }

  apiFor(owner: Owner): InputApi {
    const context = () => this.context;
    const device = () => this.device;
    const actions = () => [...this.#actions.values()].map(this.#infoOf);
    return {
      button: (name, options) => this.#define(owner, name, options),
      axis: (name, options) => this.#axis(owner, name, options),
      send: (name, value) => this.#sendFor(owner, name, value),
      pushContext: (name) => this.#contexts.add(owner, { name }),
      get context() {
        return context();
      },
      get actions() {
        return actions();
      },
      get device() {
        return device();
      },
      motion: this.motion,
      onControl: (listener) => this.#controlHooks.add(owner, listener),
      ownBindings: (name) => this.#named(name).info.bindings,
      rebind: (name, bindings) => this.#rebind(name, bindings),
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

  /** Like a key, a click or a drag is reported only if a live action lists it. A capture takes the plain button. */
  #feedGesture(control: string, value: number): void {
    if (value === 0 || (!this.capturing && this.isBound(control))) this.feed(control, value);
  }

  #noteControl(control: string, down: boolean): void {
    if (down === this.#controlsDown.has(control)) return;
    if (down) {
      this.#controlsDown.add(control);
      this.device = deviceOf(control);
    } else {
      this.#controlsDown.delete(control);
    }
    this.#controlHooks.call(control, down);
  }

  #rebind(name: string, bindings: readonly string[] | null): void {
    this.#overlaps.checkSoon();
    if (!bindings) {
      this.#rebound.delete(name);
      return;
    }
    const controls = check.list('bindings', bindings).map((one) => check.text('a binding', one));
    this.#rebound.set(name, controls);
  }

  #sendFor(owner: Owner, name: string, value: Vec3): void {
    if (!this.#vectors.has(name)) {
      this.#vectors.set(name, ZERO);
      this.defined.vectors.add(name);
      owner.onDispose(() => {
        this.#send(name, ZERO);
        this.#vectors.delete(name);
      });
    }
    // It is sent in every frame, and is mostly at rest, which needs no check.
    this.#send(name, value === ZERO ? ZERO : check.vector(`The action "${name}"`, value));
  }

  #send(name: string, value: Vec3): void {
    if (sameVec(this.#vectors.get(name) ?? ZERO, value)) return;
    this.#vectors.set(name, value);
    this.#post({ kind: 'vector', name, value });
  }

  #define(
    owner: Owner,
    name: string,
    { label = name, bindings = [], contexts = ['play'], shared = false }: ButtonOptions = {},
  ): Button {
    const other = this.#actions.get(name)?.info.plugin;
    if (other)
      throw new GableError(`Plugins "${other}" and "${owner.id}" both define the action "${name}". Rename one.`);
    const action = new Action({ name, label, bindings, contexts, plugin: owner.id }, shared);
    this.#actions.set(name, action);
    this.defined.buttons.add(name);
    this.#overlaps.checkSoon();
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
      setContexts: (live) => {
        action.info = { ...action.info, contexts: live };
        this.#overlaps.checkSoon();
        if (!this.#isLive(action)) this.#releaseControlsOf(action);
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
  #infoOf = ({ info }: Action): ActionInfo => ({ ...info, bindings: this.#bindingsOf(info) });
  #isLive = ({ info }: Action) => info.contexts.includes('global') || info.contexts.includes(this.context);

  #boundTo(control: string): Action[] {
    return [...this.#actions.values()].filter(
      (one) => this.#isLive(one) && this.#bindingsOf(one.info).includes(control),
    );
  }

  #switchContext(): void {
    this.clicks.cancelClicks();
    this.#context = this.#contexts.items.at(-1)?.name ?? 'play';
    for (const action of this.#actions.values()) if (!this.#isLive(action)) this.#releaseControlsOf(action);
  }

  #releaseControlsOf(action: Action): void {
    for (const source of action.sources.keys()) if (source !== BY_NAME) this.#set(action, source, 0);
  }

  #set(action: Action, source: string, value: number): void {
    if (!(value > 0) && !action.sources.has(source)) return;
    if (value > 0) action.sources.set(source, Math.min(value, 1));
    else action.sources.delete(source);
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
