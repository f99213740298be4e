const NAMES: Record<string, string> = {
  Mouse0: 'Click',
  Mouse1: 'Middle drag',
  Mouse2: 'Right drag',
  ArrowUp: '↑',
  ArrowDown: '↓',
  ArrowLeft: '←',
  ArrowRight: '→',
  Backquote: '`',
  Escape: 'Esc',
  PageUp: 'Page Up',
  PageDown: 'Page Down',
  PadUp: 'D-pad ↑',
  PadDown: 'D-pad ↓',
  PadLeft: 'D-pad ←',
  PadRight: 'D-pad →',
};

/** A binding as a player would call it. */
export const controlName = (control: string): string => NAMES[control] ?? padName(control) ?? keyName(control);

function padName(control: string): string | undefined {
  const stick = /^Pad(L|R)\w+Stick(\w+)$/.exec(control);
  if (!stick) return /^Pad(.+)$/.exec(control)?.[1];
  const [, side, way] = stick;
  const arrow = NAMES[`Arrow${way}`];
  return `${side} stick ${arrow}`;
}

/** `KeyW` is W, `ShiftLeft` is Shift, and `Ctrl+z` is Ctrl+Z. */
function keyName(control: string): string {
  const bare = control.replace(/^(Key|Digit)|(Left|Right)$/g, '');
  return bare.replace(/(^|\+)[a-z]$/, (letter) => letter.toUpperCase());
}

/** Bindings as key caps. */
export function Keys({ of }: { of: readonly string[] }) {
  return (
    <span class="keys">
      {of.map((control) => (
        <kbd key={control}>{controlName(control)}</kbd>
      ))}
    </span>
  );
}
