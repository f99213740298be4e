import { BLOCK_DEFAULTS, type Block, type BlockShape, GableError, SHAPES, messageOf } from '@gable/core';
import { BlockIcon, type BlockPictures, signal } from '@gable/ui';
import type { Reversible } from './reversals.ts';
import type { Parts } from './parts.ts';
import { TextureChoice, imagesOf } from './texture-choice.tsx';
import { Choice, ColourField, Slider, TextField, Toggle } from './widgets.tsx';
import type { Workspace } from './workspace.tsx';

export interface Blocks extends Parts {
  readonly workspace: Workspace;
  readonly pictures: BlockPictures;
}

/** A turned block's name is three characters longer, and a name may have 100. */
const LONGEST_NAME = 60;
/** Stands in the list of shapes for one that code has made from boxes. */
const OWN_SHAPE = 'its own';

export const plainBlock = (name: string, colour: string): Block => ({ ...BLOCK_DEFAULTS, name, colour });

const redefinition = (from: Block, to: Block): Reversible => ({
  async reverse({ voxels }) {
    await voxels.define(from);
    return redefinition(to, from);
  },
});

function checkNewName(name: string, palette: readonly Block[]): void {
  if (name === '') throw new GableError('Give the block a name.');
  if (/^#|@/.test(name)) throw new GableError('A name cannot begin with "#", or have "@" in it.');
  if (palette.some((block) => block.name === name)) throw new GableError(`There is a block "${name}" already.`);
}

/** A side without a texture has none on top either. */
function withTexture({ textures }: Block, face: 'side' | 'top', address: string): Block['textures'] {
  if (face === 'side') return address ? { ...textures, side: address } : null;
  if (!textures) return null;
  const { side, bottom } = textures;
  return { side, ...(address && { top: address }), ...(bottom && { bottom }) };
}

/** Asks how a block is to look. A new one starts as a copy of `model`. A change is a step of the history. */
export function openBlockForm({ ctx, state, workspace, pictures }: Blocks, how: 'make' | 'change', model: Block): void {
  const isNew = how === 'make';
  const draft = signal(isNew ? { ...model, name: '' } : model);
  const problem = signal('');
  const images = imagesOf(ctx);
  const shapes = [...Object.keys(SHAPES), ...(typeof model.shape === 'string' ? [] : [OWN_SHAPE])];

  function change(fields: Partial<Block>): void {
    draft.value = { ...draft.value, ...fields };
    problem.value = '';
  }

  function report(error: unknown): void {
    problem.value = messageOf(error);
  }

  async function apply(): Promise<void> {
    const block = isNew ? { ...draft.value, name: draft.value.name.trim() } : draft.value;
    if (isNew) checkNewName(block.name, ctx.voxels.palette);
    await state.change(async (changes) => {
      await ctx.voxels.define(block);
      if (!isNew && block !== model) changes.remember(redefinition(model, block));
    });
    state.chooseBlock(block.name);
    close();
  }

  function submit(event: Event): void {
    event.preventDefault();
    apply().catch(report);
  }

  function Form() {
    const block = draft.value;
    const setShape = (shape: string) => change({ shape: shape === OWN_SHAPE ? model.shape : (shape as BlockShape) });
    const texture = (face: 'side' | 'top') => ({
      images,
      value: block.textures?.[face] ?? '',
      onChange: (address: string) => change({ textures: withTexture(draft.value, face, address) }),
      onError: report,
    });
    return (
      <form class="block-form" onSubmit={submit}>
        <div class="preview">
          <BlockIcon block={block} pictures={pictures} />
          {!isNew && <small class="dim">Every cell of this block changes.</small>}
        </div>
        <div>
          {isNew && (
            <TextField
              label="Name"
              live
              value={block.name}
              maxLength={LONGEST_NAME}
              onChange={(name) => change({ name })}
            />
          )}
          <ColourField
            label="Colour"
            live
            value={block.colour}
            help={block.textures ? 'The texture covers it.' : undefined}
            onChange={(colour) => change({ colour })}
          />
          <TextureChoice label="Texture" none="None" {...texture('side')} />
          {block.textures && <TextureChoice label="Top" none="As the sides" {...texture('top')} />}
          <Choice
            label="Shape"
            of={shapes}
            value={typeof block.shape === 'string' ? block.shape : OWN_SHAPE}
            onChange={setShape}
          />
          <Slider label="Glow" value={block.glow} onChange={(glow) => change({ glow })} />
          <Slider label="Opacity" min={0.05} value={block.opacity} onChange={(opacity) => change({ opacity })} />
          <Slider label="Grain" value={block.grain} onChange={(grain) => change({ grain })} />
          {block.textures && (
            <Toggle label="The texture has holes" value={block.cutout} onChange={(cutout) => change({ cutout })} />
          )}
          <Toggle label="Solid" value={block.solid} disabled={block.liquid} onChange={(solid) => change({ solid })} />
        </div>
        {problem.value && (
          <p class="problem small" role="alert">
            {problem.value}
          </p>
        )}
        <button class="main">{isNew ? 'Make the block' : 'Apply'}</button>
      </form>
    );
  }

  const close = workspace.openDialog(isNew ? 'New block' : `Change ${model.name}`, Form, { wide: true });
}
