import { AXES, type Option, type Vec3, messageOf } from '@gable/core';
import { useState } from '@gable/ui';
import { Choice, ColourField, Field, NumberField, TextField, Toggle } from '../widgets.tsx';

/** "viewDistance" and "view-distance" both become "View distance". */
export function wordsOf(name: string): string {
  const words = name.replace(/([a-z\d])([A-Z])/g, '$1 $2').replaceAll(/[-_]/g, ' ');
  return words.charAt(0).toUpperCase() + words.slice(1).toLowerCase();
}

export const labelOf = (name: string, { label }: Option): string => label ?? wordsOf(name);

interface Props<Value> {
  readonly label: string;
  readonly help?: string | undefined;
  readonly value: Value;
  readonly onChange: (value: Value) => unknown;
}

export function VectorField(
  props: Props<Vec3> & { min?: number | undefined; max?: number | undefined; step?: number },
) {
  const { label, help, value, onChange, min, max, step } = props;
  return (
    <div class="vector" role="group" aria-label={label}>
      <span>{label}</span>
      {AXES.map((axis) => (
        <NumberField
          key={axis}
          label={`${label} ${'XYZ'[axis]}`}
          value={Math.round(value[axis] * 1000) / 1000}
          {...{ min, max, step }}
          onChange={(part) => onChange(value.with(axis, part) as unknown as Vec3)}
        />
      ))}
      {help && <small class="dim">{help}</small>}
    </div>
  );
}

/** Text that is not JSON stays in the field, with the reason under it. An empty field gives `undefined`. */
export function JsonField({ label, help, value, onChange }: Props<unknown>) {
  const [draft, setDraft] = useState<{ text: string; problem?: string } | undefined>(undefined);
  function accept(text: string): void {
    let parsed: unknown;
    try {
      parsed = text.trim() === '' ? undefined : JSON.parse(text);
    } catch (error) {
      return setDraft({ text, problem: `That is not JSON. ${messageOf(error)}` });
    }
    setDraft(undefined);
    onChange(parsed);
  }
  return (
    <div class="json">
      <Field label={label} help={help}>
        <textarea
          rows={3}
          spellcheck={false}
          aria-label={label}
          value={draft?.text ?? JSON.stringify(value) ?? ''}
          onInput={(event) => setDraft({ text: event.currentTarget.value })}
          onChange={(event) => accept(event.currentTarget.value)}
        />
      </Field>
      {draft?.problem && <p class="problem">{draft.problem}</p>}
    </div>
  );
}

function fits(definition: Option, value: unknown): boolean {
  try {
    definition.parse('It', value);
    return true;
  } catch {
    return false;
  }
}

function Control({ definition, ...props }: Props<unknown> & { definition: Option }) {
  const { type, min, max, choices = [] } = definition;
  const { value } = props;
  // A map may hold anything, and what does not suit the control is shown as it is.
  switch (fits(definition, value) ? type : undefined) {
    case 'number':
      return <NumberField {...props} {...{ min, max }} value={value as number} />;
    case 'integer':
      return <NumberField {...props} {...{ min, max }} step={1} value={value as number} />;
    case 'vector':
      return <VectorField {...props} {...{ min, max }} value={value as Vec3} />;
    case 'boolean':
      return <Toggle {...props} value={value as boolean} />;
    case 'text':
      return (
        <div class="text">
          <TextField {...props} value={value as string} />
        </div>
      );
    case 'colour':
      return <ColourField {...props} value={value as string} />;
    case 'choice':
      return (
        <Choice {...props} value={value as string} of={choices.map((one) => ({ value: one, label: one || 'none' }))} />
      );
    default:
      return <JsonField {...props} />;
  }
}

/** The control that an option's definition calls for. */
export function OptionField({
  name,
  definition,
  value,
  onChange,
}: Omit<Props<unknown>, 'label'> & { name: string; definition: Option }) {
  const label = labelOf(name, definition);
  const { help, unlessNull } = definition;
  if (unlessNull === undefined) return <Control {...{ definition, label, help, value, onChange }} />;
  return (
    <>
      <Toggle
        label={`Set ${label.toLowerCase()}`}
        help={help}
        value={value !== null}
        onChange={(on) => onChange(on ? unlessNull : null)}
      />
      {value !== null && <Control {...{ definition, label, value, onChange }} />}
    </>
  );
}
