import { type Dispose, clamp, defineMain, messageOf } from '@gable/core';
import { signal, useEffect, useRef, useUi } from '@gable/ui';
import contract from './contract.ts';

const MOST_LINES = 200;
const LONGEST_ANSWER = 4000;

const STYLE = `
.gable-ui .panel:has(> .console) { display: flex; flex-direction: column; }
.gable-ui .console { width: 720px; max-width: 100%; min-height: 0; display: flex; flex-direction: column; font: 12px/1.5 ui-monospace, monospace; }
.gable-ui .console [role=log] { max-height: 38cqh; overflow: auto; white-space: pre-wrap; overflow-wrap: anywhere; user-select: text; }
.gable-ui .console .error { color: var(--bad); }
.gable-ui .console input { width: 100%; margin-top: 4px; }`;

export default defineMain(contract, (ctx) => {
  const ui = useUi(ctx);
  if (!ui) return;
  /** While the console is open, this gives the keyboard back to the game. */
  const close = signal<Dispose | undefined>(undefined);
  const lines = signal<readonly { kind: string; text: string }[]>([
    { kind: 'dim', text: 'Type "help". Tab completes a name.' },
  ]);
  const history: string[] = [];
  let recalled = 0;

  function print(kind: string, text: string): void {
    lines.value = [...lines.value, { kind, text }].slice(-MOST_LINES);
  }

  function toggle(): void {
    if (close.value) {
      close.value();
      close.value = undefined;
    } else if (ctx.input.context !== 'menu') {
      close.value = ctx.input.pushContext('console');
    }
  }

  function textOf(line: string, answer: unknown): string {
    if (line.trim() !== 'help') return JSON.stringify(answer).slice(0, LONGEST_ANSWER);
    const entries = ctx.commands().map(({ usage, help }) => `${usage}\n    ${help}`);
    return entries.join('\n');
  }

  async function run(line: string): Promise<void> {
    history.push(line);
    recalled = history.length;
    print('dim', `> ${line}`);
    try {
      const answer = await ctx.run(line);
      if (answer !== null) print('answer', textOf(line, answer));
    } catch (error) {
      print('error', messageOf(error));
    }
  }

  function submit(field: HTMLInputElement): void {
    if (field.value.trim()) void run(field.value);
    field.value = '';
  }

  /** Steps through the earlier lines. After the newest comes an empty one. */
  function recall(field: HTMLInputElement, step: number): void {
    recalled = clamp(recalled + step, 0, history.length);
    field.value = history[recalled] ?? '';
  }

  function complete(field: HTMLInputElement): void {
    const matches = ctx.commands().filter(({ name }) => name.startsWith(field.value));
    if (matches.length === 1) field.value = `${matches[0]!.name} `;
    else print('dim', matches.map(({ name }) => name).join('  '));
  }

  const onKey = ctx.guard('key', (event: KeyboardEvent) => {
    const field = event.target as HTMLInputElement;
    if (event.code === 'Backquote') toggle();
    else if (event.key === 'Enter') submit(field);
    else if (event.key === 'ArrowUp') recall(field, -1);
    else if (event.key === 'ArrowDown') recall(field, 1);
    else if (event.key === 'Tab') complete(field);
    else return;
    event.preventDefault();
  });

  function Console() {
    const log = useRef<HTMLDivElement>(null);
    const field = useRef<HTMLInputElement>(null);
    useEffect(() => field.current?.focus(), []);
    useEffect(() => log.current?.scrollTo(0, log.current.scrollHeight));
    return (
      <div class="console">
        <div role="log" ref={log}>
          {lines.value.map(({ kind, text }, index) => (
            <div key={index} class={kind}>
              {text}
            </div>
          ))}
        </div>
        <input ref={field} aria-label="Command" spellcheck={false} autocomplete="off" onKeyDown={onKey} />
      </div>
    );
  }

  ctx.input.button('console', { label: 'Console', bindings: ['Backquote'], contexts: ['global'] }).onPress(toggle);
  /** Escape closes the console even after a click on the picture has taken the keyboard from its field. */
  const onEscape = ctx.guard('key', (event: KeyboardEvent) => {
    if (event.key !== 'Escape' || event.repeat || ctx.input.context !== 'console') return;
    event.preventDefault();
    toggle();
  });
  window.addEventListener('keydown', onEscape, true);
  ctx.onDispose(() => window.removeEventListener('keydown', onEscape, true));
  ui.style(STYLE);
  ui.panel('top', () => close.value && <Console />, { label: 'Console', priority: -0.5 });
});
