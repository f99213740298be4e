import { type Dispose, defineMain, messageOf } from '@gable/core';
import { signal, useEffect, useRef, useUi } from '@gable/ui';
import contract from './contract.ts';

const MOST_LINES = 200;
const LONGEST_ANSWER = 4000;

const STYLE = `
.gable-ui .console { width: min(720px, 88vw); font: 12px/1.5 ui-monospace, monospace; }
.gable-ui .console [role=log] { max-height: 38vh; overflow: auto; white-space: pre-wrap; overflow-wrap: anywhere; user-select: text; }
.gable-ui .console .error { color: var(--bad); }
.gable-ui .console input { width: 100%; margin-top: 4px; }`;

export default defineMain(contract, (ctx) => {
  const ui = useUi(ctx);
  if (!ui) return;
  const close = signal<Dispose | undefined>(undefined);
  const lines = signal<readonly { kind: string; text: string }[]>([
    { kind: 'dim', text: 'Type "help". Tab completes a name.' },
  ]);
  const history: string[] = [];
  let recalled = 0;

  const print = (kind: string, text: string) => (lines.value = [...lines.value, { kind, text }].slice(-MOST_LINES));

  function toggle(): void {
    close.value?.();
    close.value = close.value ? undefined : ctx.input.pushContext('console');
  }

  async function run(line: string): Promise<void> {
    recalled = history.push(line);
    print('dim', `> ${line}`);
    try {
      const answer = await ctx.run(line);
      const text =
        line.trim() === 'help'
          ? ctx
              .commands()
              .map(({ usage, help }) => `${usage}\n    ${help}`)
              .join('\n')
          : JSON.stringify(answer).slice(0, LONGEST_ANSWER);
      if (answer !== null) print('answer', text);
    } catch (error) {
      print('error', messageOf(error));
    }
  }

  const onKey = ctx.guard('key', (event: KeyboardEvent) => {
    const field = event.target as HTMLInputElement;
    if (event.code === 'Backquote' || event.key === 'Escape') toggle();
    else if (event.key === 'Enter') {
      if (field.value.trim()) void run(field.value);
      field.value = '';
    } else if (event.key === 'ArrowUp' || event.key === 'ArrowDown') {
      recalled = Math.min(history.length, Math.max(0, recalled + (event.key === 'ArrowUp' ? -1 : 1)));
      field.value = history[recalled] ?? '';
    } else if (event.key === 'Tab') {
      const matches = ctx.commands().filter(({ name }) => name.startsWith(field.value));
      if (matches.length === 1) field.value = `${matches[0]!.name} `;
      else print('dim', matches.map(({ name }) => name).join('  '));
    } else return;
    event.preventDefault();
  });

  function Console() {
    const [log, field] = [useRef<HTMLDivElement>(null), useRef<HTMLInputElement>(null)];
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
  ui.style(STYLE);
  ui.panel('top', () => close.value && <Console />);
});
