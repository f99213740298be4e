import { type Vec3, add, viewAxes } from '@gable/core';
import { useRender } from '@gable/render';
import { effect, signal } from '@gable/ui';
import type { Parts } from './parts.ts';
import { toggle } from './state.ts';
import type { Workspace } from './workspace.tsx';

/** The grid is made of squares of this many cells, whose edges are stronger. */
const SQUARE = 8;
/** It fades out over this many squares. */
const REACH = 5;
const INK = '#22344d';

interface Lines {
  readonly points: number[];
  readonly opacity: number;
}

/** The lines of the square whose lowest corner is at `x`, `z`: its two near edges, and those between its cells. */
function squareAt(x: number, z: number, strength: number): Lines[] {
  const across = (step: number) => [x + step, 0, z, x + step, 0, z + SQUARE, x, 0, z + step, x + SQUARE, 0, z + step];
  const inner = Array.from({ length: SQUARE - 1 }, (_, step) => across(step + 1));
  return [
    { points: across(0), opacity: 0.7 * strength },
    { points: inner.flat(), opacity: 0.3 * strength },
  ];
}

function linesRound(middleX: number, middleZ: number): Lines[] {
  const lines: Lines[] = [];
  for (let x = -REACH; x < REACH; x++) {
    for (let z = -REACH; z < REACH; z++) {
      const strength = Math.min(1, 1.6 * (1 - Math.hypot(x + 0.5, z + 0.5) / REACH));
      if (strength > 0) lines.push(...squareAt((middleX + x) * SQUARE, (middleZ + z) * SQUARE, strength));
    }
  }
  return lines;
}

/** A grid on the plane y = 0, where the cursor lands in the open. It comes on by itself in an empty map. */
export function addGrid({ ctx, state }: Parts, workspace: Workspace): void {
  const render = useRender(ctx);
  if (!render) return;
  const shown = signal(false);
  let made = { middle: '', lines: [] as Lines[] };
  let { world } = ctx.map;

  function isEmpty(): boolean {
    const { chunks, generator } = ctx.map.snapshot();
    return chunks.size === 0 && !generator;
  }

  function lookedAt(): Vec3 {
    const { position, focusDistance } = ctx.view;
    return add(position, viewAxes(ctx.view).forward, focusDistance);
  }

  ctx.map.onBegin(() => {
    if (ctx.map.world.trialOf || ctx.map.world === world) return;
    world = ctx.map.world;
    shown.value = state.editing.value && isEmpty();
  });
  ctx.onDispose(
    effect(() => {
      if (state.editing.value && isEmpty()) shown.value = true;
    }),
  );
  ctx.system('update', () => {
    if (!state.editing.value || !shown.value) return;
    const [x, , z] = lookedAt().map((part) => Math.round(part / SQUARE));
    const middle = `${x} ${z}`;
    if (middle !== made.middle) made = { middle, lines: linesRound(x!, z!) };
    for (const { points, opacity } of made.lines) render.gizmos.segments(points, INK, opacity);
  });
  workspace.addButton({
    group: 'view',
    label: 'Grid',
    icon: 'grid',
    hint: 'Shows the cells at height 0, where you build when nothing else is under the pointer.',
    run: () => toggle(shown),
    pressed: () => shown.value,
  });
}
