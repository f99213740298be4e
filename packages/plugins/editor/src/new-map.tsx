import { type Block, type GableMap, MapBuilder, Transform, type Vec3, emptyMap } from '@gable/core';
import type autosave from '@gable/plugin-autosave';
import { signal } from '@gable/ui';
import { FOR_EVERYONE } from './access.ts';
import type { Template } from './contract.ts';
import { setterOf } from './fields.ts';
import type { Parts } from './parts.ts';
import { startViewpoint } from './viewpoint.ts';
import { Icon, NumberField, TextField } from './widgets.tsx';
import type { Workspace } from './workspace.tsx';

const FLAT_REACH = 32;
const LONGEST_NAME = 80;

/** The standard blocks and a map's own, without its plain colours and its turned copies. */
function paletteOf(map: GableMap | undefined): readonly Block[] {
  const { palette } = new MapBuilder();
  for (const block of map?.palette.slice(1) ?? []) {
    if (!/^#|@\d+$/.test(block.name)) palette.define(block);
  }
  return palette.blocks;
}

/** Its surface is the plane y = 0. */
function flatMap(_seed: number, palette: readonly Block[]) {
  const builder = new MapBuilder(palette.slice(1));
  const layers = (low: number, high: number, block: string) =>
    builder.fill([-FLAT_REACH, low, -FLAT_REACH], [FLAT_REACH - 1, high, FLAT_REACH - 1], block);
  layers(-1, -1, 'grass');
  layers(-3, -2, 'dirt');
  layers(-6, -4, 'stone');
  return builder.build({ markers: [{ kind: 'spawn', position: [0.5, 0, 0.5] }] });
}

const OWN: readonly Template[] = [
  { label: 'Empty', hint: 'Only a grid', icon: 'grid', make: (_seed, palette) => ({ ...emptyMap(), palette }) },
  { label: 'Flat', hint: `Grass, ${FLAT_REACH * 2} cells across`, icon: 'flat', make: flatMap },
];

/** The New button and its dialog. */
export function addNewMap({ ctx, state, files, level, templates }: Parts, workspace: Workspace): void {
  const { saving } = files;

  function placeOfPlayer(): Vec3 | undefined {
    const at = ctx.store(Transform).get(ctx.focus() ?? 0);
    return at && [at.x, at.y, at.z];
  }

  async function create(template: Template, name: string, seed: number): Promise<void> {
    const map = await template.make(seed, paletteOf(ctx.map.configured));
    const spawn = map.markers.find(({ kind }) => kind === 'spawn')?.position;
    // Only a player finds out where generated land has its surface.
    const play = map.generator !== undefined && !spawn;
    await level.settle();
    await ctx.map.open(map, { play, name: name.trim() || 'New level' });
    startViewpoint(ctx, spawn ?? placeOfPlayer() ?? [0, 0, 0]);
    state.choose('place');
  }

  /** Says what becomes of the open map. */
  function Keeping({ save }: { save: () => void }) {
    const { online } = state.access;
    const saves = ctx.find<typeof autosave>('autosave')?.service;
    const isKept = !online && saves !== undefined && (saves.current !== undefined || !ctx.map.world.transient);
    if (isKept) return <p class="dim small">Your work on the open map stays in your worlds.</p>;
    if (!online && !saving.isChanged) return null;
    return (
      <div class="row warning" role="alert">
        <span>
          {online ? FOR_EVERYONE : 'The open map has changes that are not saved, and a new one takes its place.'}
        </span>
        <button type="button" onClick={save}>
          Save it first
        </button>
      </div>
    );
  }

  function ask(): void {
    const all = [...OWN, ...templates.items];
    const chosen = signal(all[0]!);
    const name = signal('');
    const seed = signal(Math.floor(Math.random() * 100_000));
    const saves = signal(0);

    function save(): void {
      state.attempt(async () => {
        await saving.save();
        saves.value++;
      });
    }

    function submit(event: Event): void {
      event.preventDefault();
      close();
      state.attempt(() => create(chosen.value, name.value, seed.value));
    }

    const Tile = ({ template }: { template: Template }) => (
      <button type="button" aria-pressed={template === chosen.value} onClick={() => choose(template)}>
        <Icon of={template.icon ?? 'new'} />
        <b>{template.label}</b> {template.hint}
      </button>
    );
    const choose = setterOf(chosen);
    const Form = () => (
      <form onSubmit={submit} noValidate>
        <div class="tiles large">
          {all.map((template) => (
            <Tile key={template.label} template={template} />
          ))}
        </div>
        <TextField
          label="Name"
          live
          value={name.value}
          placeholder="New level"
          maxLength={LONGEST_NAME}
          onChange={setterOf(name)}
        />
        {chosen.value.seeded && (
          <NumberField
            label="Seed"
            live
            min={0}
            max={2 ** 32 - 1}
            step={1}
            value={seed.value}
            onChange={setterOf(seed)}
          />
        )}
        <Keeping key={`${saves.value} ${saving.asking.value}`} save={save} />
        <button class="main">Create</button>
      </form>
    );
    const close = workspace.openDialog('New map', Form);
  }

  workspace.addButton({
    group: 'file',
    label: 'New',
    icon: 'new',
    hint: 'Starts another map.',
    run: () => level.settle().then(ask),
    shown: () => state.access.isHost,
  });
}
