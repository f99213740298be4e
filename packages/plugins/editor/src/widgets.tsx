import { clamp } from '@gable/core';
import { type ComponentChildren, useState } from '@gable/ui';
import { pathOf } from './icons.ts';
import { reveal } from './reveal.ts';

/** `of` is the name of one of `ICONS`, or an SVG path on a square of 24. */
export const Icon = ({ of }: { of: string }) => (
  <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
    <path d={pathOf(of)} />
  </svg>
);

interface IconButtonProps {
  readonly label: string;
  /** Without one, the label shows. */
  readonly icon?: string | undefined;
  /** The tooltip shows the label, the keys and this sentence. */
  readonly hint?: string | undefined;
  readonly keys?: readonly string[] | undefined;
  readonly pressed?: boolean | undefined;
  readonly disabled?: boolean | undefined;
  /** Words beside the icon. */
  readonly text?: string | undefined;
  /** The main button of a bar has the accent colour. */
  readonly main?: boolean | undefined;
  /** When this becomes true, its bar scrolls to show it. */
  readonly inSight?: boolean | undefined;
  readonly onClick: () => unknown;
}

export function IconButton(props: IconButtonProps) {
  const { label, icon, hint, keys, pressed, disabled, text, main, onClick } = props;
  const words = text ?? (icon ? undefined : label);
  return (
    <button
      type="button"
      class={main ? 'icon-button main' : 'icon-button'}
      ref={props.inSight ? reveal : null}
      aria-label={label}
      aria-pressed={pressed}
      data-tip={hint ?? ''}
      data-keys={keys?.length ? keys.join(' ') : undefined}
      disabled={disabled}
      onClick={onClick}
    >
      {icon && <Icon of={icon} />}
      {words && <span>{words}</span>}
    </button>
  );
}

interface Labelled {
  readonly label: string;
  /** A sentence under the field. */
  readonly help?: string | undefined;
}

interface FieldProps<Value> extends Labelled {
  readonly value: Value;
  readonly onChange: (value: Value) => unknown;
  readonly disabled?: boolean | undefined;
}

/** A label and any control. The fields below are made with it. */
export const Field = ({ label, help, children }: Labelled & { children: ComponentChildren }) => (
  <div class="field">
    <label>
      <span>{label}</span>
      {children}
    </label>
    {help && <small class="dim">{help}</small>}
  </div>
);

/** Keeps what is being typed apart from the value, so that drawing the field again does not take it away. */
function useDraft(value: string, accept: (text: string) => unknown, live: boolean) {
  const [draft, setDraft] = useState<string | undefined>(undefined);
  const textOf = (event: Event) => (event.currentTarget as HTMLInputElement).value;
  return {
    value: draft ?? value,
    onInput(event: Event) {
      setDraft(textOf(event));
      if (live) accept(textOf(event));
    },
    onChange(event: Event) {
      setDraft(undefined);
      accept(textOf(event));
    },
    onBlur: () => setDraft(undefined),
  };
}

interface Typed {
  /** Reports every keystroke. Otherwise the value is reported at Enter, or when the field is left. */
  readonly live?: boolean;
}

export function TextField(props: FieldProps<string> & Typed & { placeholder?: string; maxLength?: number }) {
  const { value, onChange, live = false, disabled, placeholder, maxLength } = props;
  const draft = useDraft(value, onChange, live);
  return (
    <Field {...props}>
      <input {...draft} disabled={disabled} placeholder={placeholder} maxLength={maxLength} spellcheck={false} />
    </Field>
  );
}

interface Range {
  readonly min?: number | undefined;
  readonly max?: number | undefined;
  /** With a step of 1, the number is rounded to a whole one. By default any number will do. */
  readonly step?: number | undefined;
}

/** A number beyond the limits becomes the nearest within them. A field that is left empty gets its value back. */
export function NumberField(props: FieldProps<number> & Typed & Range) {
  const { value, onChange, live = false, disabled, min, max, step } = props;
  function accept(text: string): void {
    const typed = Number.parseFloat(text);
    if (!Number.isFinite(typed)) return;
    const number = clamp(step === 1 ? Math.round(typed) : typed, min ?? -Infinity, max ?? Infinity);
    if (number !== value) onChange(number);
  }
  const draft = useDraft(String(value), accept, live);
  return (
    <Field {...props}>
      <input {...draft} type="number" disabled={disabled} min={min} max={max} step={step ?? 'any'} />
    </Field>
  );
}

/** Reports each value that it is dragged over. */
export function Slider(props: FieldProps<number> & Range) {
  const { value, onChange, disabled, min = 0, max = 1, step = 0.05 } = props;
  return (
    <Field {...props}>
      <input
        type="range"
        aria-label={props.label}
        {...{ min, max, step, value, disabled }}
        onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
      />
      <span class="amount">{value}</span>
    </Field>
  );
}

export const Toggle = (props: FieldProps<boolean>) => (
  <Field {...props}>
    <input
      type="checkbox"
      checked={props.value}
      disabled={props.disabled}
      onChange={(event) => props.onChange(event.currentTarget.checked)}
    />
  </Field>
);

export const ColourField = (props: FieldProps<string> & Typed) => (
  <Field {...props}>
    <input type="color" disabled={props.disabled} {...useDraft(props.value, props.onChange, props.live ?? false)} />
  </Field>
);

/** Each choice is a value, or a value with the words for it. */
export function Choice(props: FieldProps<string> & { of: readonly (string | { value: string; label: string })[] }) {
  const choices = props.of.map((choice) => (typeof choice === 'string' ? { value: choice, label: choice } : choice));
  return (
    <Field {...props}>
      <select
        aria-label={props.label}
        value={props.value}
        disabled={props.disabled}
        onChange={(event) => props.onChange(event.currentTarget.value)}
      >
        {choices.map(({ value, label }) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
    </Field>
  );
}

/** The title of a side panel or a dialog, with a button that closes it. */
export const Heading = ({ title, close }: { title: string; close?: (() => unknown) | undefined }) => (
  <header class="heading">
    <h1>{title}</h1>
    {close && <IconButton label="Close" icon="close" onClick={close} />}
  </header>
);
