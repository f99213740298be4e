import type { Block } from '@gable/core';
import { BlockIcon, BlockPictures, computed, effect, signal } from '@gable/ui';
import { type Blocks, openBlockForm, plainBlock } from './block-form.tsx';
import { setterOf } from './fields.ts';
import { reveal } from './reveal.ts';
import type { Parts } from './parts.ts';
import { choicesOf } from './shortcuts.ts';
import { toggle } from './state.ts';
import { ColourField, IconButton } from './widgets.tsx';
import type { Workspace } from './workspace.tsx';

/** The first blocks of the palette have the keys 1 to 9. Only they are offered in play. */
const NUMBERED = 9;
/** The bar also holds this many others, which were chosen last. */
const RECENT = 4;
/** The list shows this many more at a time. */
const PAGE = 60;

/** The words that a block is found by. */
function wordsOf({ name, shape, glow, opacity, colour }: Block): string {
  const traits = [typeof shape === 'string' && shape, glow > 0 && 'glow light', opacity < 1 && 'clear'];
  return [name, colour, ...traits.filter(Boolean)].join(' ').toLowerCase();
}

function search(blocks: readonly Block[], text: string): readonly Block[] {
  const wanted = text.toLowerCase().split(/\s+/);
  return blocks.filter((block) => wanted.every((word) => wordsOf(block).includes(word)));
}

/** The bar of blocks, and the panel in which all of them are searched, made and changed. */
export function addBlocks(parts: Parts, workspace: Workspace): void {
  const { ctx, ui, state } = parts;
  const pictures = new BlockPictures(ctx.files);
  const palette = signal(ctx.voxels.palette);
  const choices = computed(() => palette.value && choicesOf(ctx));
  const recent = signal<readonly string[]>([]);
  const isOpen = signal(false);
  const wanted = signal('');
  const listed = signal(PAGE);
  const blocks: Blocks = { ...parts, workspace, pictures };

  /** A colour joins the palette only when it is first placed. */
  function blockCalled(name: string): Block | undefined {
    const known = choices.value.find((block) => block.name === name);
    return known ?? (name.startsWith('#') ? plainBlock(name, name) : undefined);
  }
  const chosen = computed(() => blockCalled(state.block.value));
  const inBar = computed(() => {
    const numbered = choices.value.slice(0, NUMBERED);
    if (!state.editing.value) return numbered;
    const others = recent.value.flatMap((name) => blockCalled(name) ?? []);
    return [...numbered, ...others.filter((block) => !numbered.includes(block))];
  });

  ctx.system('update', () => {
    palette.value = ctx.voxels.palette;
  });
  ctx.onDispose(
    effect(() => {
      const name = state.block.value;
      const isNumbered = choices.peek().some((block, index) => index < NUMBERED && block.name === name);
      if (!isNumbered && !recent.peek().includes(name)) recent.value = [...recent.peek(), name].slice(-RECENT);
    }),
  );

  function Bar() {
    if (!state.editing.value && !state.options.value.inPlay) return null;
    return (
      <div class="editor strip swatches" role="toolbar" aria-label="Blocks">
        {state.editing.value && (
          <IconButton
            label="All blocks"
            icon="blocks"
            hint="Search, make and change blocks."
            pressed={isOpen.value}
            onClick={() => toggle(isOpen)}
          />
        )}
        {inBar.value.map((block, index) => (
          <button
            key={block.name}
            class="swatch"
            ref={block.name === state.block.value ? reveal : null}
            aria-label={block.name}
            aria-pressed={block.name === state.block.value}
            data-tip=""
            data-keys={index < NUMBERED ? `Digit${index + 1}` : undefined}
            onClick={() => state.chooseBlock(block.name)}
          >
            <BlockIcon block={block} pictures={pictures} />
            {index < NUMBERED && <small>{index + 1}</small>}
          </button>
        ))}
      </div>
    );
  }

  function List() {
    const found = search(choices.value, wanted.value);
    const chooseFirst = ({ key }: KeyboardEvent) => key === 'Enter' && found[0] && state.chooseBlock(found[0].name);
    const edit = (how: 'make' | 'change') => openBlockForm(blocks, how, chosen.value ?? plainBlock('', '#c8c8c8'));
    return (
      <>
        <input
          type="search"
          aria-label="Search the blocks"
          placeholder={`Search ${choices.value.length} blocks`}
          value={wanted.value}
          onInput={(event) => setterOf(wanted)(event.currentTarget.value)}
          onKeyDown={chooseFirst}
        />
        <div class="tiles scrolling">
          {found.slice(0, listed.value).map((block) => (
            <button
              key={block.name}
              aria-pressed={block.name === state.block.value}
              onClick={() => state.chooseBlock(block.name)}
            >
              <BlockIcon block={block} pictures={pictures} />
              {block.name}
            </button>
          ))}
          {found.length > listed.value && (
            <button class="whole-row" onClick={() => setterOf(listed)(listed.value + PAGE)}>
              Show more of the {found.length}
            </button>
          )}
          {found.length === 0 && <p class="dim whole-row">No block matches that.</p>}
        </div>
        <ColourField
          label="Any colour"
          value={chosen.value?.colour ?? '#ffffff'}
          onChange={(colour) => state.chooseBlock(colour)}
        />
        <div class="actions">
          <button onClick={() => edit('make')}>New block</button>
          <button disabled={!chosen.value} onClick={() => edit('change')}>
            Change block
          </button>
        </div>
      </>
    );
  }

  ui.panel('bottom', Bar, { label: 'Blocks', priority: 0.5 });
  workspace.addSidePanel({ label: 'All blocks', shown: () => isOpen.value, close: () => toggle(isOpen), View: List });
}
