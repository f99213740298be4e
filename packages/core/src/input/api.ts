import type { Vec3 } from '../math.ts';
import type { Dispose } from '../plugin/ports.ts';

/** What a player holds. The mouse counts as `keys`. */
export type Device = 'keys' | 'pad' | 'touch';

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
  /** Replaces the contexts in which its bindings are live. */
  setContexts(contexts: readonly string[]): Button;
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
  /** Gives the worker a direction in world space, which it reads as `ctx.actions.vector(name)`. The first call defines it. */
  send(name: string, value: Vec3): void;
  /** Puts a context on the stack. Only the top one's bindings are live, and the global ones. */
  pushContext(name: string): Dispose;
  readonly context: string;
  /** The pointer's travel in CSS pixels, and the wheel's in notches, since the last frame. */
  readonly motion: { x: number; y: number; wheel: number };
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
  /** Holds or lets go of an action by name, whatever the context, as an on-screen button would. */
  hold(name: string, value: number): void;
  /** Gives the next control that is pressed, on any device, to `listener` and to no action. It is for rebinding. */
  capture(listener: (control: string) => unknown): Dispose;
}
