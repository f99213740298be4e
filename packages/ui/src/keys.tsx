import { PUNCTUATION } from '@gable/core/host';

const NAMES: Record<string, string> = {
  Mouse0: 'Click',
  Mouse1: 'Middle mouse',
  Mouse2: 'Right mouse',
  Mouse0Click: 'Left click',
  Mouse1Click: 'Middle click',
  Mouse2Click: 'Right click',
  Mouse0Drag: 'Left drag',
  Mouse1Drag: 'Middle drag',
  Mouse2Drag: 'Right drag',
  ArrowUp: '↑',
  ArrowDown: '↓',
  ArrowLeft: '←',
  ArrowRight: '→',
  Escape: 'Esc',
  ...Object.fromEntries(PUNCTUATION),
  TouchTap: 'Tap',
  TouchHold: 'Hold',
  TouchHeld: 'Hold and drag',
  TouchDrag: 'Drag',
  TouchPan: 'Two fingers',
  PadUp: 'D-pad ↑',
  PadDown: 'D-pad ↓',
  PadLeft: 'D-pad ←',
  PadRight: 'D-pad →',
};

/** Gives a control's name as a player would say it, such as `W` for `KeyW`. */
export function controlName(control: string): string {
  const [, modifiers = '', key = control] = /^((?:\w+\+)+)(.+)$/.exec(control) ?? [];
  return modifiers + (NAMES[key] ?? stickName(key) ?? keyName(key));
}

/** `PadLeftStickUp` is L stick ↑, and `TouchUp` is Stick ↑. */
function stickName(control: string): string | undefined {
  const stick = /^(?:Pad(L|R)\w+Stick|Touch)(Up|Down|Left|Right)$/.exec(control);
  if (!stick) return undefined;
  const [, side, way] = stick;
  const arrow = NAMES[`Arrow${way}`];
  return side ? `${side} stick ${arrow}` : `Stick ${arrow}`;
}

/** `KeyW` and `w` are W, `PadA` is A, `ShiftLeft` is Left Shift, and `PageUp` is Page Up. */
function keyName(control: string): string {
  const sided = /^(Shift|Control|Alt|Meta)(Left|Right)$/.exec(control);
  if (sided) return `${sided[2]} ${sided[1]!.replace('Control', 'Ctrl')}`;
  const bare = control.replace(/^(Key|Digit|Pad)/, '');
  return bare.length === 1 ? bare.toUpperCase() : bare.replace(/([a-z])([A-Z\d])/g, '$1 $2');
}

/** A Preact component that shows some bindings as key caps: `<Keys of={['KeyW', 'PadA']} />`. */
export function Keys({ of }: { of: readonly string[] }) {
  return (
    <span class="keys">
      {of.map((control) => (
        <kbd key={control}>{controlName(control)}</kbd>
      ))}
    </span>
  );
}
