import { type Marker, type Option, type Vec3, add, vec } from '@gable/core';
import { signal, useEffect, useState } from '@gable/ui';
import type { Advice } from '../marker-kind.ts';
import { JsonField, OptionField, VectorField, labelOf } from '../settings/option-field.tsx';
import { override } from '../settings/overrides.ts';
import type { EditorContext, EditorState } from '../state.ts';
import { NumberField, TextField } from '../widgets.tsx';
import type { Workspace } from '../workspace.tsx';
import type { Kind } from './kinds.ts';
import { ModelGallery, ModelPicture } from './model-picker.tsx';
import type { Listed, Objects } from './objects.ts';
import type { Props } from './props.ts';
import * as shapes from './shapes.ts';

/** The panel of the selected marker. */
export function addInspector(
  ctx: EditorContext,
  state: EditorState,
  { objects, props }: { objects: Objects; props: Props },
  workspace: Workspace,
): void {
  const change = (make: (marker: Marker, kind: Kind) => Marker) => state.attempt(() => objects.change(make));
  const revision = signal(ctx.map.revision);
  ctx.system('update', () => {
    revision.value = ctx.map.revision;
  });

  async function adviceOn({ marker, kind, index }: Listed): Promise<Advice | undefined> {
    if (kind.unknown) return { text: `No plugin that is on has declared the kind "${kind.kind}" to the editor.` };
    const isRival = (other: Marker, at: number) => at !== index && other.kind === marker.kind;
    const rivals = objects.markers.value.filter(isRival);
    if (kind.single && rivals.length > 0) return { text: 'The map has more than one, and only one is used.' };
    if (kind.names === 'unique' && rivals.some(({ name }) => name === marker.name))
      return { text: 'Another has the same name. Give each a name of its own.' };
    return kind.advice?.(marker);
  }

  function Warning({ listed }: { listed: Listed }) {
    const [advice, setAdvice] = useState<Advice | undefined>(undefined);
    useEffect(() => {
      let isCurrent = true;
      const show = (found: Advice | undefined) => isCurrent && setAdvice(found);
      // An advice that fails has stopped its own plugin, which has been reported.
      adviceOn(listed).then(show, () => show(undefined));
      return () => {
        isCurrent = false;
      };
    }, [listed, revision.value]);
    if (!advice) return null;
    const { text, fix } = advice;
    const apply = () => state.change((changes) => override(ctx, changes, fix!.plugin, fix!.options));
    return (
      <div class="advice" role="note">
        <p>{text}</p>
        {fix && <button onClick={() => state.attempt(apply)}>{fix.label}</button>}
      </div>
    );
  }

  /** The old model's bounds and animation mean nothing to another. */
  function setModel(name: string): void {
    const forgotten = { bounds: undefined, clip: undefined };
    change((marker) => (name === marker.name ? marker : shapes.withData(shapes.withName(marker, name), forgotten)));
  }

  function chooseModel(chosen: string): void {
    workspace.openDialog(
      'Choose a model',
      ({ close }) => (
        <ModelGallery
          props={props}
          chosen={chosen}
          choose={(name) => {
            setModel(name);
            close();
          }}
        />
      ),
      { wide: true },
    );
  }

  function Name({ listed: { marker, kind } }: { listed: Listed }) {
    const { name = '' } = marker;
    if (kind.names === 'none') return null;
    if (kind !== props.kind || !props.models)
      return <TextField label="Name" value={name} onChange={(to) => state.attempt(() => objects.rename(to.trim()))} />;
    return (
      <>
        <button class="model" onClick={() => chooseModel(name)}>
          <ModelPicture props={props} name={name} />
          Choose a model
        </button>
        <TextField label="Model" value={name} onChange={(to) => setModel(to.trim())} />
      </>
    );
  }

  function Placement({ listed: { marker, kind } }: { listed: Listed }) {
    const cells = shapes.cellsIn(marker, kind);
    // Only the part that was typed is applied, since an earlier change may still be on its way.
    const merged = (shown: Vec3, typed: Vec3, now: Vec3) =>
      vec((axis) => (typed[axis] === shown[axis] ? now[axis] : typed[axis]));
    const moveTo = (to: Vec3) =>
      change((now) => shapes.moved(now, kind, add(merged(marker.position, to, now.position), now.position, -1)));
    if (cells) {
      const sizeOf = ({ min, max }: typeof cells) => add(add(max, min, -1), [1, 1, 1]);
      const resize = (to: Vec3) =>
        change((now) => {
          const size = merged(sizeOf(cells), to, sizeOf(shapes.cellsIn(now, kind) ?? cells));
          return shapes.withCells(now, { min: now.position, max: add(add(now.position, size), [1, 1, 1], -1) });
        });
      return (
        <>
          <VectorField label="Corner" step={1} value={cells.min} onChange={moveTo} />
          <VectorField label="Size" step={1} min={1} value={sizeOf(cells)} onChange={resize} />
        </>
      );
    }
    return (
      <>
        <VectorField label="Position" value={marker.position} onChange={moveTo} />
        {kind.turns && (
          <NumberField
            label="Turn"
            value={shapes.yawOf(marker)}
            onChange={(degrees) => change((now) => shapes.withYaw(now, degrees))}
          />
        )}
        {kind.scales && (
          <NumberField
            label="Scale"
            min={shapes.LEAST_SCALE}
            max={shapes.MOST_SCALE}
            value={shapes.scaleOf(marker)}
            onChange={(factor) => change((now) => shapes.withScale(now, factor))}
          />
        )}
      </>
    );
  }

  function setField(name: string, definition: Option, value: unknown): void {
    change((marker) => {
      const parsed = definition.parse(labelOf(name, definition), value === undefined ? definition.default : value);
      return shapes.withData(marker, { [name]: parsed });
    });
  }

  function setData(data: unknown): void {
    change((marker) => {
      const { data: _, ...rest } = marker;
      return data === undefined ? rest : { ...rest, data };
    });
  }

  function Fields({ listed }: { listed: Listed }) {
    const { marker, kind } = listed;
    const data = shapes.dataOf(marker);
    return (
      <>
        <Warning listed={listed} />
        <Name listed={listed} />
        {Object.entries(kind.fieldsOf?.(marker) ?? kind.fields ?? {}).map(([name, definition]) => (
          <OptionField
            key={name}
            {...{ name, definition }}
            value={Object.hasOwn(data, name) ? data[name] : definition.default}
            onChange={(value) => setField(name, definition, value)}
          />
        ))}
        <Placement listed={listed} />
        <details>
          <summary>All its data</summary>
          <JsonField label="Data as JSON" value={marker.data} onChange={setData} />
        </details>
        <div class="actions">
          {!kind.single && <button onClick={() => state.attempt(() => objects.duplicate())}>Duplicate</button>}
          <button onClick={() => state.attempt(() => objects.delete())}>Delete</button>
        </div>
      </>
    );
  }

  workspace.addSidePanel({
    label: 'Selected object',
    title: () => objects.selected?.kind.label ?? '',
    shown: () => objects.selected !== undefined,
    close: () => objects.deselect(),
    // The key keeps what was being typed for one marker out of the next one's fields.
    View: () => objects.selected && <Fields key={objects.selected.index} listed={objects.selected} />,
  });
}
