import { type GableMap, GableError, type Vec3, add } from '@gable/core';
import cursor, { type Pick } from '@gable/plugin-cursor';
import { effect, signal, untracked } from '@gable/ui';
import type { Tool } from './contract.ts';
import type { Parts } from './parts.ts';
import { keepViewpoint, startViewpoint } from './viewpoint.ts';
import { IconButton } from './widgets.tsx';
import type { Workspace } from './workspace.tsx';

const FROM_SPAWN = 'Ctrl+Enter';
const FROM_CURSOR = 'Ctrl+Shift+Enter';

const NO_TEST = 'A world on a server cannot be set aside for a test. Press Tab to play it as it is.';

const feetAt = ({ placement }: Pick) => add(placement, [0.5, 0, 0.5]);

/** The start is made the spawn point, so a player who falls out of the world comes back to it. */
function startingAt(level: GableMap, position: Vec3): GableMap {
  const others = level.markers.filter(({ kind }) => kind !== 'spawn');
  return { ...level, markers: [...others, { kind: 'spawn', position }] };
}

/** Test the level: a copy of it is played, and going back to editing brings the level back as it was. */
export function addPlaytest({ ctx, ui, state, level, tools }: Parts, workspace: Workspace): void {
  const { editing } = state;
  const testing = signal(ctx.map.world.trialOf !== undefined);
  /** Each puts back something that the editor had before the test. */
  let restorers: (() => void)[] = [];
  let isSwitching = false;
  let toolBefore = 'place';

  function copyToTest(left: GableMap, from: Vec3 | undefined): GableMap {
    const map = level.snapshot();
    if (map.chunks.size === 0 && !map.generator) {
      throw new GableError('There is nothing to stand on yet. Build some ground, and then test the level.');
    }
    // In a game of several levels, the copy must know which of them it is.
    const { levels } = left.sections;
    const copy = levels ? { ...map, sections: { ...map.sections, levels } } : map;
    return from ? startingAt(copy, from) : copy;
  }

  async function switchWorlds(work: () => Promise<void>): Promise<void> {
    if (isSwitching) return;
    isSwitching = true;
    try {
      await work();
    } finally {
      isSwitching = false;
    }
  }

  async function begin(from?: Vec3): Promise<void> {
    if (state.access.online) throw new GableError(NO_TEST);
    state.cancelDrag();
    await level.settle();
    if (state.toolName.value === fromHere.name) state.choose(toolBefore);
    const tool = state.toolName.value;
    const kept = [state.keep(), keepViewpoint(ctx), () => state.choose(tool)];
    await ctx.map.beginTrial((left) => copyToTest(left, from));
    restorers = kept;
    editing.value = false;
    startViewpoint(ctx);
  }

  async function end(): Promise<void> {
    await ctx.map.endTrial();
    for (const restore of restorers.splice(0)) restore();
  }

  function endIfEditing(): void {
    if (editing.value && testing.peek()) queueMicrotask(() => state.attempt(() => switchWorlds(end)));
  }

  const test = (from?: Vec3) => switchWorlds(() => begin(from));

  async function testFromCursor(): Promise<void> {
    const pick = await ctx.use(cursor).service.resolve();
    if (!pick) throw new GableError('Point at the place where the test is to start.');
    await test(feetAt(pick));
  }

  function stop(): void {
    editing.value = true;
  }

  const fromHere: Tool = {
    name: 'editor.test',
    label: 'Test from here',
    icon: 'playHere',
    hint: 'Click where the player is to start a test.',
    touchHint: 'Tap where the player is to start a test.',
    indicator: 'placement',
    // A test waits for the strokes before it, so this one must not wait for the test.
    release: ({ pick }) => state.attempt(() => test(feetAt(pick))),
  };
  ctx.onDispose(effect(() => (state.access.online ? undefined : untracked(() => tools.add(ctx, fromHere)))));

  ctx.map.onOpen(({ world }) => {
    testing.value = world.trialOf !== undefined;
  });
  ctx.onDispose(effect(endIfEditing));
  // A replay begins with no map being opened, and so does the test that comes back after one.
  let wasWatching = ctx.recordings.playback !== undefined;
  ctx.map.onBegin(() => {
    testing.value = ctx.map.world.trialOf !== undefined;
    if (wasWatching) endIfEditing();
    wasWatching = ctx.recordings.playback !== undefined;
  });
  ctx.onDispose(
    effect(() => {
      if (state.toolName.value !== fromHere.name) toolBefore = state.toolName.value;
    }),
  );

  const key = (name: string, label: string, binding: string, run: () => unknown) =>
    ctx.input.button(name, { label, bindings: [binding], contexts: ['edit'] }).onPress(() => state.attempt(run));
  key('editor.test', 'Test the level', FROM_SPAWN, test);
  key('editor.testHere', 'Test from the cursor', FROM_CURSOR, testFromCursor);
  workspace.addButton({
    group: 'play',
    label: 'Test the level',
    text: 'Test',
    icon: 'play',
    main: true,
    hint: 'Plays a copy from the spawn point. Stopping gives the level back as it is now.',
    keys: [FROM_SPAWN],
    run: () => test(),
    shown: () => !state.access.online,
  });

  const Testing = () =>
    testing.value && (
      <div class="editor strip" role="toolbar" aria-label="Test">
        <IconButton label="Stop the test" text="Stop the test" icon="stop" keys={['Tab']} main onClick={stop} />
      </div>
    );
  ui.panel('top-left', Testing, { label: 'Test', priority: 0.9 });
}
