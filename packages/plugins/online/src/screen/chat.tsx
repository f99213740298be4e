import { LetterKeys, signal, useEffect, useRef } from '@gable/ui';
import { Field } from './ask.tsx';
import type { Parts } from './parts.ts';
import { Line } from './signs.tsx';

const LONGEST_LINE = 500;

/**
 * Lets the player write a line, under all that has been said. It is a dialog, so the game gets none of the keys, and
 * whatever the player was holding is let go.
 */
export function showChat({ dialogs, network, standing, feed }: Parts): void {
  const text = signal('');
  const { hasPad } = dialogs;
  let isOpen = true;

  function close(): void {
    if (isOpen) dialogs.back();
    isOpen = false;
  }

  /** It closes only once the server has the line, so that one which is refused is not lost. */
  async function send(): Promise<void> {
    const line = text.value.trim();
    if (line !== '') await network.say(line);
    close();
  }

  function submit(event: Event): void {
    event.preventDefault();
    void dialogs.act(send);
  }

  function Chat() {
    const form = useRef<HTMLFormElement>(null);
    useEffect(() => {
      const shade = form.current!.closest('.shade')!;
      const closeFromOutside = ({ target }: Event) => target === shade && close();
      shade.addEventListener('click', closeFromOutside);
      return () => shade.removeEventListener('click', closeFromOutside);
    }, []);
    return (
      <form ref={form} class="online online-chat" onSubmit={submit}>
        {/* A dialog refuses presses beside its controls, which would keep the text from being selected. */}
        <div class="online-log" role="log" aria-label="Chat" onMouseDown={(event) => event.stopPropagation()}>
          <div>
            {feed.lines.value.map((line) => (
              <Line key={line.key} line={line} standing={standing} />
            ))}
          </div>
        </div>
        <div class="online-link">
          <Field label="Your message" placeholder="Say something" text={text} longest={LONGEST_LINE} />
          <button class="main">Send</button>
          <button type="button" class="online-small" aria-label="Close the chat" onClick={close}>
            ×
          </button>
        </div>
        {hasPad && <LetterKeys text={text} />}
        <dialogs.Problem />
      </form>
    );
  }
  dialogs.push('Chat', Chat, { cancel: close });
}
