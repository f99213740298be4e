import { type Owner, Registry, check, defineMain } from '@gable/core';
import { signal } from '@preact/signals';
import { render } from 'preact';
import { PLACES, type Place, type View } from './api.ts';
import { Boundary } from './boundary.ts';
import contract from './contract.ts';
import { createDialogs } from './dialogs.tsx';
import { createLabels } from './labels.ts';
import { Bar, Notices } from './notices.tsx';
import { addOverlay } from './overlay.ts';
import { THEME } from './theme.ts';

interface Piece {
  readonly key: number;
  readonly kind: 'panel' | 'hud';
  readonly place: Place;
  readonly owner: Owner;
  readonly View: View;
}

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
  const addLabel = createLabels(ctx, labelLayer, size);

  const pieces = signal<readonly Piece[]>([]);
  const registry: Registry<Piece> = new Registry(() => {
    pieces.value = registry.items;
  });
  const notices = signal({ shown: ctx.notices.shown, tasks: ctx.notices.tasks });
  const starting = signal(true);
  const dialogs = createDialogs(ctx, root);
  ctx.notices.onChange(() => {
    notices.value = { shown: ctx.notices.shown, tasks: ctx.notices.tasks };
  });
  const started = () => {
    starting.value = false;
  };
  ctx.ready.then(started).catch(() => {});

  function Status() {
    const { shown, tasks } = notices.value;
    const bars = tasks.map((task) => <Bar key={task.label} {...task} />);
    return (
      <>
        <Notices shown={shown} dismiss={ctx.notices.dismiss} />
        {!starting.value && <div class="panel">{bars}</div>}
      </>
    );
  }
  const Loading = () =>
    starting.value && (
      <div class="loading">
        <Bar {...(notices.value.tasks[0] ?? { label: 'Starting', share: 1 })} />
      </div>
    );
  const Layout = () => (
    <>
      {PLACES.map((place) => (
        <div key={place} class="place" data-place={place}>
          {pieces.value
            .filter((piece) => piece.place === place)
            .map(({ key, kind, owner, View }) => (
              <div key={key} class={kind} data-plugin={owner.id}>
                <Boundary owner={owner}>
                  <View />
                </Boundary>
              </div>
            ))}
          {place === 'top' && <Status />}
        </div>
      ))}
      <dialogs.View />
      <Loading />
    </>
  );
  render(<Layout />, layer);
  ctx.onDispose(() => render(null, layer));

  let keys = 0;
  ctx.provide((owner) => {
    const adder = (kind: Piece['kind']) => (place: Place, View: View) =>
      registry.add(owner, { key: keys++, kind, place: check.choice('place', place, PLACES), owner, View });
    return {
      panel: adder('panel'),
      hud: adder('hud'),
      dialog: (view, options) => dialogs.open(owner, view, options),
      label: (given) => addLabel(owner, given),
      style: (css) => addStyle(owner, css),
    };
  });
});
