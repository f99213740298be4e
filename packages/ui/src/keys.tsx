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
export const controlName = (control: string): string =>
  NAMES[control] ??
  /^Pad(L|R)\w+Stick(\w+)$/
    .exec(control)
    ?.slice(1)
    .reduce((side, way) => `${side} stick ${NAMES[`Arrow${way}`]}`) ??
  /^Pad(.+)$/.exec(control)?.[1] ??
  control.replace(/^(Key|Digit)|(Left|Right)$/g, '').replace(/(^|\+)[a-z]$/, (letter) => letter.toUpperCase());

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
