import type { Vec3 } from '../math.ts';
import type { Dispose } from '../plugin/ports.ts';

/** The kind of device that a player uses. The mouse counts as `keys`. */
export type Device = 'keys' | 'pad' | 'touch';

/** The options of an action that `ctx.input.button` defines. */
export interface ButtonOptions {
  /** What the list of keys and the settings screen call it. By default it is the action's name. */
  readonly label?: string;
  /**
   * The controls that press it. A key code (`KeyW`, `Space`) goes by position. A character (`b`, `?`, `Ctrl+z`,
   * `Ctrl+Shift+z`) goes by what the key types, and `Ctrl` is also Cmd. `Mouse0` is the main mouse button.
   * `Mouse2Click` and `Mouse2Drag` split a button between two actions, as one press is never both.
   */
  readonly bindings?: readonly string[];
  /**
   * The input contexts in which the bindings work, `['play']` by default. The bundled plugins also use `edit` and
   * `menu`, and `global` works in all.
   */
  readonly contexts?: readonly string[];
  /**
   * Says that it is meant to share its controls with other actions. Without it, two actions that have one control in
   * one context get a warning. It is false by default.
   */
  readonly shared?: boolean;
}

/** A named action, as the main half that defined it reads it. */
export interface Button {
  /** Whether it is held now. A stick or a trigger counts from half way. */
  readonly down: boolean;
  /** How far it is pressed, from 0 to 1. A tap between two frames still shows for one frame. */
  readonly value: number;
  /** Calls `listener` each time that it goes down. It returns the button, so that calls can be chained. */
  onPress(listener: () => unknown): Button;
  /** Calls `listener` each time that it comes up. It returns the button. */
  onRelease(listener: () => unknown): Button;
  /** Replaces the contexts in which its bindings are live. */
  setContexts(contexts: readonly string[]): Button;
}

/**
 * The options of `ctx.input.axis`: those of a button, with a list of controls for each of `left`, `right`, `up` and
 * `down`.
 */
export type AxisOptions = Omit<ButtonOptions, 'bindings'> &
  Readonly<Record<'left' | 'right' | 'up' | 'down', readonly string[]>>;

/** Describes a defined action, with the bindings that it has now. */
export interface ActionInfo extends Required<Omit<ButtonOptions, 'shared'>> {
  /** The name that it was defined with. */
  readonly name: string;
  /** The id of the plugin that defined it. */
  readonly plugin: string;
}

/**
 * `ctx.input` on the main thread. Plugins define named actions, such as `jump`, and bind them to the controls of
 * devices, such as `Space` or `PadA`.
 */
export interface InputApi {
  /**
   * Defines a named action. The worker sees it too, as `ctx.actions.pressed(name)`. Two plugins cannot define the same
   * name.
   *
   * @example
   * ```ts
   * ctx.input.button('wave', { label: 'Wave', bindings: ['KeyG', 'PadY'] }).onPress(() => ctx.notify('Hello'));
   * ```
   */
  button(name: string, options?: ButtonOptions): Button;
  /**
   * Defines four buttons, called `name.left`, `name.right`, `name.up` and `name.down`. The result is always current,
   * and gives them as a direction of at most unit length, with `x` to the right and `y` up.
   *
   * @example
   * ```ts
   * const stick = ctx.input.axis('steer', { left: ['KeyJ'], right: ['KeyL'], up: ['KeyI'], down: ['KeyK'] });
   * ctx.system('input', () => ctx.input.send('thrust', [stick.x, 0, -stick.y]));
   * ```
   */
  axis(name: string, options: AxisOptions): { readonly x: number; readonly y: number };
  /** Gives the worker a direction in world space, which it reads as `ctx.actions.vector(name)`. The first call defines it. */
  send(name: string, value: Vec3): void;
  /** Puts a context on the stack. Only the top one's bindings are live, and the global ones. */
  pushContext(name: string): Dispose;
  /** The input context on top of the stack. It is `play` when the stack is empty. */
  readonly context: string;
  /** How far the pointer and the wheel have moved since the last frame. */
  readonly motion: {
    /** CSS pixels to the right. */
    x: number;
    /** CSS pixels downwards. */
    y: number;
    /** Notches of the wheel. Scrolling down is positive. */
    wheel: number;
  };
  /** The actions of all the plugins that are on. */
  readonly actions: readonly ActionInfo[];
  /** The device that was pressed last. Before any press it is `touch` on a phone or tablet, and otherwise `keys`. */
  readonly device: Device;
  /**
   * Calls `listener` when a control goes down or comes up, before any action hears of it. A key is reported only
   * if a live action lists it.
   */
  onControl(listener: (control: string, down: boolean) => unknown): Dispose;
  /** The bindings that an action was defined with, whatever it has now. */
  ownBindings(name: string): readonly string[];
  /** Replaces an action's bindings; `null` brings back its own. */
  rebind(name: string, bindings: readonly string[] | null): void;
  /** Reports a control of some device, from 0 to 1. This is how a plugin adds a device. */
  feed(control: string, value: number): void;
  /**
   * Presses an action by name in any context, as a button on the screen would. A `value` of 1 holds it, and 0 lets go.
   */
  hold(name: string, value: number): void;
  /** Gives the next control that is pressed, on any device, to `listener` and to no action. It is for rebinding. */
  capture(listener: (control: string) => unknown): Dispose;
}
