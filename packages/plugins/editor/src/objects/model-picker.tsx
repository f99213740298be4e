import { messageOf } from '@gable/core';
import { useEffect, useRef, useState } from '@gable/ui';
import { reveal } from '../reveal.ts';
import type { EditorState } from '../state.ts';
import { TextField, Toggle } from '../widgets.tsx';
import { type Props, shortName } from './props.ts';

/** With more models than this, the toolbar has a search field. */
const FEW_MODELS = 10;

/** The project's models. The list is read again whenever a picker opens, since files come and go under `gable dev`. */
function useModels(props: Props): { names: string[]; problem?: string } | undefined {
  const [found, setFound] = useState<{ names: string[]; problem?: string } | undefined>(undefined);
  useEffect(() => {
    props.list().then(
      (names) => setFound({ names }),
      (error: unknown) => setFound({ names: [], problem: messageOf(error) }),
    );
  }, []);
  return found;
}

/** A model is fetched only when its picture scrolls into sight. */
export function ModelPicture({ props, name }: { props: Props; name: string }) {
  const frame = useRef<HTMLSpanElement>(null);
  const [picture, setPicture] = useState<{ name: string; address: string | undefined } | undefined>(undefined);
  useEffect(() => {
    const observer = new IntersectionObserver((entries) => {
      if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
      observer.disconnect();
      void props.picture(name).then((address) => setPicture({ name, address }));
    });
    observer.observe(frame.current!);
    return () => observer.disconnect();
  }, [name]);
  return (
    <span class="model-picture" ref={frame}>
      {picture?.name === name && picture.address && <img src={picture.address} alt="" draggable={false} />}
    </span>
  );
}

interface TilesProps {
  readonly props: Props;
  readonly names: readonly string[];
  readonly chosen: string;
  readonly choose: (name: string) => unknown;
}

function Tiles({ props, names, chosen, choose }: TilesProps) {
  const [search, setSearch] = useState('');
  const shown = names.filter((name) => name.toLowerCase().includes(search.trim().toLowerCase()));
  return (
    <>
      <div class="tiles" role="group" aria-label="Models">
        {shown.map((name) => (
          <button
            key={name}
            title={name}
            ref={name === chosen ? reveal : null}
            aria-pressed={name === chosen}
            onClick={() => choose(name)}
          >
            <ModelPicture props={props} name={name} />
            {shortName(name)}
          </button>
        ))}
      </div>
      {names.length > FEW_MODELS && <TextField label="Find a model" live value={search} onChange={setSearch} />}
    </>
  );
}

const NoModels = ({ problem }: { problem: string | undefined }) => (
  <span class="dim">
    {problem ?? "There are no models yet. Put .glb or .vox files in the project's public folder."}
  </span>
);

/** The Prop tool's options. The chosen model is the toolbar's name. */
export function PropOptions({ props, state }: { props: Props; state: EditorState }) {
  const found = useModels(props);
  const chosen = state.name.value;
  const first = found?.names[0];
  const choose = (name: string) => {
    state.name.value = name;
  };
  useEffect(() => {
    if (chosen === '' && first) choose(first);
  }, [chosen, first]);
  if (!found) return null;
  if (!first) {
    return (
      <>
        <TextField label="Name" live value={chosen} onChange={choose} />
        {props.models && <NoModels problem={found.problem} />}
      </>
    );
  }
  return (
    <div class="prop-options">
      <Tiles {...{ props, chosen, choose }} names={found.names} />
      <Toggle
        label="Solid"
        value={props.solid.value}
        onChange={(on) => {
          props.solid.value = on;
        }}
      />
    </div>
  );
}

/** All the models at once, for a dialog. */
export function ModelGallery(given: Omit<TilesProps, 'names'>) {
  const found = useModels(given.props);
  if (!found) return null;
  return found.names.length > 0 ? <Tiles {...given} names={found.names} /> : <NoModels problem={found.problem} />;
}
