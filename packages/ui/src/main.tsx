import { type Owner, defineMain } from '@gable/core';
import { signal } from '@preact/signals';
import { render } from 'preact';
import contract from './contract.ts';
import { createDialogs } from './dialogs.tsx';
import { createLabels } from './labels.ts';
import { createPlaces } from './layout/places.tsx';
import { Bar, Notices } from './notices.tsx';
import { addOverlay } from './overlay.ts';
import { THEME } from './theme.ts';
import { addTooltips } from './tooltips.ts';

function addStyle(owner: Owner, css: string) {
  const style = document.createElement('style');
  style.textContent = css;
  document.head.append(style);
  return owner.onDispose(() => style.remove());
}

export default defineMain(contract, (ctx) => {
  if (!ctx.canvas) return;
  addStyle(ctx, THEME);
  const { root, size } = addOverlay(ctx, ctx.canvas);
  const labelLayer = document.createElement('div');
  const layer = document.createElement('div');
  root.append(labelLayer, layer);
  addTooltips(ctx, root);

  const notices = signal({ shown: ctx.notices.shown, tasks: ctx.notices.tasks });
  const starting = signal(true);
  const dialogs = createDialogs(ctx, root);
  ctx.notices.onChange(() => {
    notices.value = { shown: ctx.notices.shown, tasks: ctx.notices.tasks };
  });
  root.classList.add('starting');
  const started = () => {
    starting.value = false;
    root.classList.remove('starting');
  };
  ctx.ready.then(started).catch(() => {});
  const covering = signal(true);
  const uncover = () => {
    covering.value = false;
  };
  ctx.shown.then(uncover).catch(() => {});

  function Status() {
    const { shown, tasks } = notices.value;
    const bars = tasks.map((task) => <Bar key={task.label} {...task} />);
    return (
      <div>
        <Notices shown={shown} dismiss={ctx.notices.dismiss} />
        {!starting.value && <div class="panel">{bars}</div>}
      </div>
    );
  }
  /** It covers the world until that can be drawn. From then until play begins, it is a bar in front of the world. */
  function Loading() {
    if (!starting.value) return null;
    const { tasks } = notices.value;
    const task = tasks.find(({ holds }) => holds) ?? tasks[0] ?? { label: 'Starting', share: 1 };
    return (
      <div class={covering.value ? 'loading' : 'loading over-world'}>
        <Bar {...task} />
      </div>
    );
  }
  const places = createPlaces(ctx, root, dialogs, Status);
  const addLabel = createLabels(ctx, labelLayer, size, places.freeRooms);
  const Layout = () => (
    <>
      <places.View />
      <dialogs.View />
      <Loading />
    </>
  );
  render(<Layout />, layer);
  ctx.onDispose(() => render(null, layer));

  ctx.provide((owner) => ({
    panel: (place, view, options) => places.add(owner, 'panel', place, view, options),
    hud: (place, view, options) => places.add(owner, 'hud', place, view, options),
    dialog: (view, options) => dialogs.open(owner, view, options),
    label: (given) => addLabel(owner, given),
    style: (css) => addStyle(owner, css),
  }));
});
