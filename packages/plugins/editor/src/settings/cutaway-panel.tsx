import { type Ui, useEffect, useState } from '@gable/ui';
import type { EditorCutaway } from '../cutaway.ts';
import { GIVES_KEYS_BACK } from '../fields.ts';
import type { EditorContext, EditorState } from '../state.ts';
import { Heading, Slider } from '../widgets.tsx';
import type { Workspace } from '../workspace.tsx';

/** The slider reaches no further than this from where the slice began, so that it can be set to a single cell. */
const FURTHEST = 48;

/** A button that opens the map up, and a panel that says how. */
export function addCutawayPanel(
  ctx: EditorContext,
  ui: Ui,
  state: EditorState,
  cutaway: EditorCutaway,
  workspace: Workspace,
): void {
  const isOpen = () => cutaway.users.value > 0 && cutaway.choice.value !== 'none';

  function Level() {
    const { level } = cutaway;
    const [range, setRange] = useState({ min: level - FURTHEST, max: level + FURTHEST });
    useEffect(() => {
      state.attempt(async () => {
        const filled = await ctx.ports.heights.request();
        if (!filled) return;
        const min = Math.max(filled.min, Math.min(level, filled.max) - FURTHEST);
        const max = Math.min(filled.max, Math.max(level, filled.min) + FURTHEST);
        setRange({ min, max });
      });
    }, [state.steps.value, level < range.min || level > range.max]);
    return (
      <Slider
        label="Level"
        min={Math.min(range.min, level)}
        max={Math.max(range.max, level)}
        step={1}
        value={level}
        onChange={(to) => {
          cutaway.level = to;
        }}
      />
    );
  }

  const View = () =>
    state.editing.value &&
    isOpen() && (
      <section class="editor side cutaway" aria-label="Cutaway" {...GIVES_KEYS_BACK}>
        <Heading title="Cutaway" close={() => cutaway.choose('none')} />
        <div class="actions">
          <button aria-pressed={cutaway.choice.value === 'slice'} onClick={() => cutaway.choose('slice')}>
            Slice
          </button>
          <button aria-pressed={cutaway.choice.value === 'play'} onClick={() => cutaway.choose('play')}>
            As in play
          </button>
        </div>
        {cutaway.choice.value === 'slice' ? (
          <Level />
        ) : (
          <p class="dim">The game's own cutaway opens round the player.</p>
        )}
      </section>
    );

  workspace.addButton({
    group: 'view',
    label: 'Cutaway',
    icon: 'slice',
    hint: 'Hides what is above a level, so that you can work indoors. Page Up and Page Down move the slice.',
    run: () => cutaway.choose(isOpen() ? 'none' : 'slice'),
    pressed: isOpen,
    shown: () => cutaway.users.value > 0,
  });
  // It stays open while other panels come and go at the right, and would push them into the middle of the picture.
  ui.panel('bottom-left', View, { label: 'Cutaway' });
}
