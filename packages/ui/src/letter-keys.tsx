import type { Signal } from '@preact/signals';
import { useState } from 'preact/hooks';

const LETTERS = "1234567890abcdefghijklmnopqrstuvwxyz'";
const KEY = 'min-height: 30px; padding: 0';

/**
 * Buttons that type into a signal, for a gamepad. Put them under a text field that shows the same signal.
 *
 * @example
 * ```tsx
 * const name = signal('');
 * const Letters = () => ctx.input.device === 'pad' && <LetterKeys text={name} />;
 * ```
 */
export function LetterKeys({ text }: { text: Signal<string> }) {
  const [capitals, setCapitals] = useState(false);
  const letters = Array.from(capitals ? LETTERS.toUpperCase() : LETTERS);
  function type(letter: string): void {
    text.value += letter;
    setCapitals(false);
  }
  function erase(): void {
    text.value = Array.from(text.value).slice(0, -1).join('');
  }
  return (
    <div style="display: grid; grid-template-columns: repeat(10, 1fr); gap: 3px">
      {letters.map((letter) => (
        <button type="button" style={KEY} key={letter.toLowerCase()} onClick={() => type(letter)}>
          {letter}
        </button>
      ))}
      <button
        type="button"
        style={KEY}
        aria-label="Capital"
        aria-pressed={capitals}
        onClick={() => setCapitals(!capitals)}
      >
        ⇧
      </button>
      <button type="button" style={KEY} aria-label="Space" onClick={() => type(' ')}>
        ␣
      </button>
      <button type="button" style={KEY} aria-label="Erase" onClick={erase}>
        ⌫
      </button>
    </div>
  );
}
