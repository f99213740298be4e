import { type Dispose, Transform, arg, boxBetween, clamp, defineMain } from '@gable/core';
import type cameraContract from '@gable/plugin-camera';
import type editorContract from '@gable/plugin-editor';
import type { Cutaway } from '@gable/plugin-editor';
import { useRender } from '@gable/render';
import contract, { type Gaze, MODES } from './contract.ts';
import { drawCutaway } from './cutaway.ts';
import { listOf } from './hidden.ts';
import { addTools, drawRegion } from './tools.ts';
import { markerOf } from './zones.ts';

const EIGHTH = Math.PI / 4;
const MOST_LISTED = 5_000_000;

export default defineMain(contract, (ctx) => {
  const { options, ports, view } = ctx;
  const contexts = ['play', 'edit'];
  const set = (values: Partial<typeof options>) => ctx.plugins.setOptions(ctx.id, values);

  /** The designer's choice, while the editor is on. */
  let chosen: Cutaway | undefined;

  function sliceInEditor(cutaway: Cutaway, by: number | null): void {
    if (by !== null && cutaway.choice === 'slice') cutaway.level += by;
    cutaway.choice = by === null ? 'none' : 'slice';
  }

  function slice(by: number | null): void {
    if (chosen && chosen.choice !== 'play') return sliceInEditor(chosen, by);
    if (options.mode !== 'slice') return;
    const height =
      ctx.store(Transform).get(ctx.focus() ?? 0)?.y ?? view.position[1] + Math.sin(view.pitch) * view.focusDistance;
    if (by === null) set({ sliceLevel: null });
    else set({ sliceLevel: options.sliceLevel === null ? Math.ceil(height) : options.sliceLevel + by });
  }
  ctx.input.button('slice.up', { label: 'Raise the slice', bindings: ['PageUp'], contexts }).onPress(() => slice(1));
  ctx.input
    .button('slice.down', { label: 'Lower the slice', bindings: ['PageDown'], contexts })
    .onPress(() => slice(-1));
  ctx.input.button('slice.all', { label: 'Show every level', bindings: ['Home'], contexts }).onPress(() => slice(null));
  ctx.input.button('occlusion.mode', { label: 'Next occlusion mode', bindings: ['o'], contexts }).onPress(() => {
    set({ mode: MODES[(MODES.indexOf(options.mode) + 1) % MODES.length]! });
    if (chosen && chosen.choice !== 'play') chosen.choice = 'play';
    ctx.notify(`Occlusion: ${options.mode}`);
  });

  ctx.when<typeof editorContract>('editor', ({ service }, owner) => {
    addTools(ctx, service, owner);
    chosen = service.useCutaway();
    owner.onDispose(() => {
      chosen = undefined;
    });
  });

  ctx.when<typeof cameraContract>('camera', ({ service }, owner) => {
    let close: Dispose | undefined;
    const stop = ctx.system('receive', () => {
      const sliced = options.mode === 'slice' && options.sliceLevel !== null;
      const opened = sliced || options.mode === 'shader' || ports.regions.value.length > 0;
      if (opened === (close !== undefined)) return;
      close?.();
      close = opened ? service.openRoofs() : undefined;
    });
    owner.onDispose(stop);
  });

  ctx.system('send', () => {
    const shut = view.firstPerson === true;
    if (ports.shut.value !== shut) ports.shut.set(shut);
    const level = chosen?.choice === 'slice' ? chosen.level : null;
    const wanted = chosen && chosen.choice !== 'play' ? { level } : null;
    if (ports.editorView.value?.level !== wanted?.level) ports.editorView.set(wanted);
  });

  const render = useRender(ctx);
  if (render) {
    drawCutaway(ctx, render);
    let eighths = NaN;
    let slope = NaN;
    ctx.system('update', () => {
      // A little slack on each, so that a camera which rests on a boundary does not flip the walls to and fro.
      const steepness = clamp(Math.tan(-view.pitch), 0.25, 3);
      const turned = !(Math.abs(view.yaw / EIGHTH - eighths) < 0.6);
      if (turned) eighths = Math.round(view.yaw / EIGHTH);
      if (turned || !(Math.abs(steepness - slope) < 0.3)) {
        slope = steepness;
        ports.gaze.set(gazeOf(eighths, slope));
      }
      if (options.debug) for (const region of ports.regions.value) drawRegion(render.gizmos, region);
    });
  }

  const corners = [arg.cell('X0 Y0 Z0'), arg.cell('X1 Y1 Z1')] as const;
  ctx.command('hidden', {
    help: 'Lists the filled cells in a box that the cutaway hides.',
    args: corners,
    run: async (from, to) => listOf(await ports.hiddenPatch.request(boxBetween(from, to)), MOST_LISTED),
  });
  ctx.command('rooms', {
    help: 'Lists the rooms and zones that are open.',
    async run() {
      await ctx.clock.settle();
      return ports.regions.value.map(({ bounds, columns, truncated, chunks }) => ({
        bounds,
        columns,
        truncated,
        chunks: chunks.length,
      }));
    },
  });
  ctx.command('zone', {
    help: 'Adds a box of cells to a named zone. Its ceiling is on top of the box.',
    args: [arg.text('NAME'), ...corners],
    run: (name, from, to) => ctx.map.setMarkers([...ctx.map.markers, markerOf(name, boxBetween(from, to))]),
  });
});

function gazeOf(eighths: number, slope: number): Gaze {
  const [x, z] = [-Math.sin(eighths * EIGHTH), -Math.cos(eighths * EIGHTH)].map(Math.round) as [number, number];
  return { x, z, drop: slope * Math.hypot(x, z) };
}
