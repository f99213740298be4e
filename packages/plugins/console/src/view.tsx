import type { Files } from '@gable/core';
import { useEffect, useRef, useState } from '@gable/ui';
import type { Line, Session } from './session.ts';

/** The characters of an answer that show at first, and how many more each press of "Show more" adds. */
const FIRST_SHOWN = 4000;
const MORE_SHOWN = 20_000;

export const STYLE = `
.gable-ui .panel:has(> .console) { display: flex; flex-direction: column; }
.gable-ui .dialog:has(> .console) { width: 744px; margin-top: 0; padding: 8px 12px; }
.gable-ui .console { width: 720px; max-width: 100%; min-height: 0; display: flex; flex-direction: column; font: 12px/1.5 ui-monospace, monospace; }
.gable-ui .console [role=log] { max-height: 38cqh; overflow: auto; white-space: pre-wrap; overflow-wrap: anywhere; user-select: text; -webkit-user-select: text; }
.gable-ui .console .error { color: var(--bad); }
.gable-ui .console .row { flex-wrap: nowrap; margin-top: 4px; }
.gable-ui .console input { flex: 1; min-width: 0; }
.gable-ui div.console button { flex: none; min-height: 0; padding: 2px 8px; border-radius: 6px; font-weight: 400; }
.gable-ui .console .cut { color: var(--accent); }`;

/** Whether a key belongs to an input method that is putting a word together. Safari sends its last one with the code 229. */
export const isComposing = (event: KeyboardEvent): boolean => event.isComposing || event.keyCode === 229;

const hasSelection = () => getSelection()?.type === 'Range';

function LineView({ line: { kind, text }, write }: { line: Line; write: Files['write'] }) {
  const [shown, setShown] = useState(FIRST_SHOWN);
  const hidden = text.length - shown;
  return (
    <div class={kind}>
      {text.slice(0, shown)}
      {hidden > 0 && (
        <div class="cut">
          … and {hidden.toLocaleString('en')} more characters.{' '}
          <button onClick={() => setShown(shown + MORE_SHOWN)}>Show more</button>{' '}
          <button onClick={() => write('answer.txt', text)}>Save it all</button>
        </div>
      )}
    </div>
  );
}

interface Props {
  readonly session: Session;
  readonly write: Files['write'];
  /** Whether the console has the keyboard, and no menu lies over it. */
  readonly isInFront: () => boolean;
  readonly close: () => void;
}

export function Console({ session, write, isInFront, close }: Props) {
  const log = useRef<HTMLDivElement>(null);
  const field = useRef<HTMLInputElement>(null);
  const lines = session.lines.value;
  const [running] = session.running.value;

  /** After a click on the text or the picture, typing goes on in the field. Copying and the buttons keep their keys. */
  function takeKey(event: KeyboardEvent): void {
    const target = event.target as Element;
    const isInField = target.matches('input:not([type=checkbox]), textarea, select, [contenteditable]');
    const worksButton = target.matches('button, input, summary') && ['Enter', ' ', 'Tab'].includes(event.key);
    const isShortcut = (event.ctrlKey || event.metaKey) && event.key !== 'v';
    if (!isInFront() || isInField) return;
    if (isStopKey(event) && !hasSelection()) session.stop();
    if (worksButton || isShortcut || /^(Shift|Alt|F\d+)$/.test(event.key) || event.code === 'Backquote') return;
    field.current!.focus();
    edit(event);
  }

  function edit(event: KeyboardEvent): void {
    if (isComposing(event)) return;
    const input = field.current!;
    const copies = input.selectionStart !== input.selectionEnd;
    if (event.code === 'Backquote') close();
    else if (event.key === 'Enter') submit(input);
    else if (event.key === 'ArrowUp') input.value = session.recall(-1);
    else if (event.key === 'ArrowDown') input.value = session.recall(1);
    else if (event.key === 'Tab' && !event.shiftKey) input.value = session.complete(input.value);
    else if (isStopKey(event) && !copies) session.stop();
    else return;
    event.preventDefault();
    // A dialog would use the same keys to move its focus.
    event.stopPropagation();
  }

  function submit(input: HTMLInputElement): void {
    if (input.value.trim()) void session.run(input.value);
    input.value = '';
  }

  function focusUnlessSelecting(): void {
    if (!hasSelection()) field.current!.focus();
  }

  useEffect(() => {
    field.current!.focus();
    window.addEventListener('keydown', takeKey, true);
    return () => window.removeEventListener('keydown', takeKey, true);
  }, []);
  useEffect(() => log.current!.scrollTo(0, log.current!.scrollHeight), [lines]);
  return (
    <div class="console" onClick={focusUnlessSelecting}>
      {/* A dialog refuses presses beside its controls, which would keep the text from being selected. */}
      <div role="log" ref={log} onMouseDown={(event) => event.stopPropagation()}>
        {lines.map((line) => (
          <LineView key={line.key} line={line} write={write} />
        ))}
      </div>
      <div class="row">
        <input
          ref={field}
          aria-label="Command"
          placeholder={running && `Running "${running.text}"`}
          spellcheck={false}
          autocomplete="off"
          onKeyDown={edit}
        />
        {running && (
          <button title="Ends a tick or a replay. Ctrl+C does the same." onClick={session.stop}>
            Stop
          </button>
        )}
      </div>
    </div>
  );
}

const isStopKey = (event: KeyboardEvent) => event.ctrlKey && event.key === 'c';
