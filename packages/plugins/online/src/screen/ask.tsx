import { GableError } from '@gable/core';
import { type ComponentChildren, LetterKeys, type Signal, signal } from '@gable/ui';
import type { Dialogs } from './dialogs.tsx';
import type { Parts } from './parts.ts';

const LONGEST_NAME = 32;

interface FieldProps {
  readonly label: string;
  readonly text: Signal<string>;
  readonly longest?: number | undefined;
  readonly isSecret?: boolean | undefined;
  readonly placeholder?: string;
}

export function Field({ label, text, longest, isSecret, placeholder }: FieldProps) {
  function typed({ currentTarget }: { currentTarget: HTMLInputElement }): void {
    text.value = currentTarget.value;
  }
  const common = {
    class: 'online-field',
    'aria-label': label,
    placeholder,
    maxLength: longest,
    autocomplete: 'off',
    value: text.value,
    onInput: typed,
  };
  return isSecret ? <input type="password" {...common} /> : <input {...common} />;
}

/** A dialog that asks for one line of text. */
export interface Question extends Omit<FieldProps, 'text'> {
  readonly title: string;
  readonly help?: string;
  readonly initial?: string;
  /** The text of the main button. */
  readonly verb: string;
  /** It is given the trimmed text. If it throws, the dialog stays and shows why. */
  answer(text: string): unknown;
  /** More buttons, between the main one and the last. */
  readonly more?: () => ComponentChildren;
  /** The last button, which Escape presses too. By default it goes back. */
  readonly cancel?: { readonly verb: string; readonly run: () => unknown };
}

export function ask(dialogs: Dialogs, question: Question): void {
  const { title, help, initial = '', verb, more, cancel = { verb: 'Back', run: dialogs.back } } = question;
  const text = signal(initial);
  const { hasPad } = dialogs;

  function submit(event: Event): void {
    event.preventDefault();
    void dialogs.act(() => question.answer(text.value.trim()));
  }
  function selectAll({ target }: FocusEvent): void {
    if (target instanceof HTMLInputElement) target.select();
  }

  const Form = () => (
    <form class="online" onSubmit={submit} onFocusIn={selectAll}>
      <h1>{title}</h1>
      {help && <p class="dim">{help}</p>}
      <Field label={question.label} text={text} longest={question.longest} isSecret={question.isSecret} />
      {hasPad && <LetterKeys text={text} />}
      <dialogs.Problem />
      <button class="main">{verb}</button>
      {more?.()}
      <button type="button" onClick={cancel.run}>
        {cancel.verb}
      </button>
    </form>
  );
  dialogs.push(title, Form, { cancel: cancel.run });
}

/** Asks for the player's name, remembers it, and goes on with `next`. */
export function askName({ dialogs, memory }: Parts, next: () => unknown, words: Partial<Question> = {}): void {
  ask(dialogs, {
    title: 'What is your name?',
    help: 'The other players see it over your head.',
    label: 'Your name',
    initial: memory.name,
    longest: LONGEST_NAME,
    verb: 'Go on',
    ...words,
    answer(name) {
      if (name === '') throw new GableError('Write a name first.');
      memory.name = name;
      next();
    },
  });
}

export function HostKeyButton({ parts: { dialogs, memory } }: { parts: Parts }) {
  const askForKey = () =>
    ask(dialogs, {
      title: 'Host key',
      help: 'Whoever runs the server may have set a key, which makes you a host in every world. It is kept until you close this tab, and is never in a link.',
      label: 'Host key',
      initial: memory.hostKey ?? '',
      isSecret: true,
      verb: 'Use it',
      answer(key) {
        memory.hostKey = key;
        dialogs.back();
      },
    });
  return (
    <button type="button" onClick={askForKey}>
      {memory.hostKey === undefined ? 'Host key' : 'Change key'}
    </button>
  );
}
