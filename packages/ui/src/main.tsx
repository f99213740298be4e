import { type MainContext, type Owner, Registry, check, defineMain, project } from '@gable/core';
import { signal } from '@preact/signals';
import { render } from 'preact';
import { type Label, PLACES, type Place, type View } from './api.ts';
import { Boundary } from './boundary.ts';
import contract from './contract.ts';
import { createDialogs } from './dialogs.tsx';
import { Bar, Notices } from './notices.tsx';
import { THEME } from './theme.ts';

interface Piece {
  readonly key: number;
  readonly kind: 'panel' | 'hud';
  readonly place: Place;
  readonly owner: Owner;
  readonly View: View;
}

function addStyle(owner: Owner, css: string) {
  const style = document.head.appendChild(Object.assign(document.createElement('style'), { textContent: css }));
  return owner.onDispose(() => style.remove());
}

/** An element that lies over the canvas, wherever that is. */
function overlay(owner: Owner, canvas: HTMLCanvasElement) {
  const root = Object.assign(document.createElement('div'), { className: 'gable-ui' });
  const size = { width: 0, height: 0 };
  const follow = () => {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    Object.assign(size, { width, height });
    Object.assign(root.style, { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` });
  };
  const observer = new ResizeObserver(follow);
  const ending = new AbortController();
  observer.observe(canvas);
  for (const type of ['scroll', 'resize'])
    window.addEventListener(type, follow, { capture: true, signal: ending.signal });
  // A button that was clicked would keep the keyboard, and Space would press it again instead of jumping.
  root.addEventListener(
    'click',
    (event) => event.detail > 0 && (event.target as Element).closest<HTMLElement>('.place button')?.blur(),
    {
      signal: ending.signal,
    },
  );
  canvas.after(root);
  follow();
  owner.onDispose(() => {
    observer.disconnect();
    ending.abort();
    root.remove();
  });
  return { root, size };
}

function addLabels(ctx: MainContext<typeof contract>, layer: HTMLElement, size: { width: number; height: number }) {
  const updates = new Registry<() => unknown>();
  ctx.system('draw', () => updates.items.forEach((update) => update()));
  return (owner: Owner, { text, position }: Label) => {
    const element = layer.appendChild(
      Object.assign(document.createElement('div'), { className: 'label', hidden: true }),
    );
    let hidden = true;
    const remove = updates.add(
      owner,
      owner.guard('label', () => {
        const point = position();
        const at = point && project(ctx.view, point);
        const outside = !at || at.depth <= 0 || Math.max(Math.abs(at.x), Math.abs(at.y)) > 1.2;
        if (outside !== hidden) element.hidden = hidden = outside;
        if (outside) return;
        if (element.textContent !== text()) element.textContent = text();
        element.style.translate = `calc(${((1 + at.x) / 2) * size.width}px - 50%) calc(${((1 - at.y) / 2) * size.height}px - 100%)`;
      }),
    );
    return owner.onDispose(() => {
      remove();
      element.remove();
    });
  };
}

export default defineMain(contract, (ctx) => {
  if (!ctx.canvas) return;
  addStyle(ctx, THEME);
  const { root, size } = overlay(ctx, ctx.canvas);
  const label = addLabels(ctx, root.appendChild(document.createElement('div')), size);
  const layer = root.appendChild(document.createElement('div'));

  const pieces = signal<readonly Piece[]>([]);
  const registry: Registry<Piece> = new Registry(() => (pieces.value = registry.items));
  const notices = signal({ shown: ctx.notices.shown, tasks: ctx.notices.tasks });
  const starting = signal(true);
  const dialogs = createDialogs(ctx, root);
  ctx.notices.onChange(() => (notices.value = { shown: ctx.notices.shown, tasks: ctx.notices.tasks }));
  ctx.ready.then(() => (starting.value = false)).catch(() => {});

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
      label: (given) => label(owner, given),
      style: (css) => addStyle(owner, css),
    };
  });
});
