import type { Input } from './input.ts';

const MODIFIER = /^(Control|Meta|Alt|Shift)/;

/** Feeds the keyboard into the input, until `signal` aborts. Returns what forgets the keys that are down. */
export function attachKeyboard(canvas: HTMLCanvasElement, input: Input, signal: AbortSignal): () => void {
  /** By key code: the control that it pressed, which a change of modifiers must not alter. */
  const held = new Map<string, string>();
  /** The key whose press the page took, as when it closed a menu. Its repeats must not reach the game either. */
  let taken: string | undefined;
  /** Modifiers that went down in a field. They count once the picture is pressed, as for a Shift-drag after typing. */
  const waiting = new Set<string>();

  function release(code: string): void {
    const control = held.get(code);
    held.delete(code);
    if (control) input.feed(control, 0);
  }

  /** Comes before the page's own handlers, so that any key can be captured while a menu has the focus. */
  function keyDownFirst(event: KeyboardEvent): void {
    // Keys in a text field may come from the keyboard on the screen.
    if (!(event.target instanceof HTMLInputElement)) input.device = 'keys';
    if (event.repeat) return;
    taken = event.code;
    if (!input.capturing) return;
    event.preventDefault();
    event.stopPropagation();
    input.feed(event.code, 1);
  }

  /** The live control that a key means. Ctrl and Alt make a shortcut if there is one, and otherwise change nothing. */
  function controlFor(event: KeyboardEvent): string | undefined {
    const controls = controlsOf(event);
    if (event.metaKey || !(event.ctrlKey || event.altKey)) return controls.find(input.isBound);
    // Where the modifier is itself playing, say as Crouch, walking comes before any shortcut.
    const isPlaying = [...held.keys()].some((code) => /^(Control|Alt)/.test(code));
    const candidates = isPlaying ? [event.code, ...controls] : [...controls, event.code];
    return candidates.find(input.isBound);
  }

  function keyDown(event: KeyboardEvent): void {
    if (event.defaultPrevented) return;
    if (belongsToPage(event)) {
      if (MODIFIER.test(event.code)) waiting.add(event.code);
      return;
    }
    if (event.repeat && event.code === taken) return;
    if (!event.repeat) taken = undefined;
    const control = controlFor(event);
    if (!control) return;
    event.preventDefault();
    if (event.repeat && held.has(event.code)) return;
    release(event.code);
    held.set(event.code, control);
    input.feed(control, 1);
  }

  function pressWaiting(): void {
    for (const code of waiting) {
      if (!input.isBound(code)) continue;
      held.set(code, code);
      input.feed(code, 1);
    }
    waiting.clear();
  }

  function keyUp(event: KeyboardEvent): void {
    waiting.delete(event.code);
    release(event.code);
    if (event.key !== 'Meta') return;
    // While Cmd is down, macOS reports only modifiers as coming up. Any other key may have come up unheard.
    for (const code of held.keys()) if (!MODIFIER.test(code)) release(code);
  }

  window.addEventListener('keydown', keyDownFirst, { signal, capture: true });
  window.addEventListener('keydown', keyDown, { signal });
  window.addEventListener('keyup', keyUp, { signal, capture: true });
  canvas.addEventListener('pointerdown', pressWaiting, { signal });
  return () => {
    held.clear();
    waiting.clear();
  };
}

/** The controls that a key could mean, the likeliest first: position before letter, so that AZERTY's Z walks. */
export function controlsOf(event: KeyboardEvent): string[] {
  // On layouts with another script, shortcuts go by the Latin letter that shares the key.
  const typed = /^[ -~]+$/.test(event.key) ? event.key : (/^Key(.)$/.exec(event.code)?.[1] ?? event.key);
  const key = typed.length === 1 ? typed.toLowerCase() : typed;
  const shift = event.shiftKey && (key.length > 1 || /[a-z]/.test(key)) ? 'Shift+' : '';
  if (MODIFIER.test(event.code)) return [event.code];
  if ((event.ctrlKey || event.metaKey) && !event.altKey) return [`Ctrl+${shift}${key}`];
  if (event.altKey && !event.ctrlKey) return [`Alt+${shift}${key}`];
  return shift ? [shift + key, event.code, key] : [event.code, key];
}

/** Typing in a field, copying selected text, and the keys that work a focused button or checkbox are not the game's. */
function belongsToPage(event: KeyboardEvent): boolean {
  if (event.ctrlKey && event.key === 'c' && getSelection()?.type === 'Range') return true;
  const target = event.composedPath()[0];
  if (!(target instanceof HTMLElement)) return false;
  if (target.matches('[type=checkbox]')) return [' ', 'Tab'].includes(event.key);
  if (target.isContentEditable || target.matches('input, textarea, select')) return true;
  return target.matches('button, a[href], summary') && ['Enter', ' ', 'Tab'].includes(event.key);
}
