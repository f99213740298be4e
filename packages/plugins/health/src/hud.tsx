import { type Dispose, type MainContext, clamp } from '@gable/core';
import { type Ui, signal } from '@gable/ui';
import type contract from './contract.ts';
import { Health } from './contract.ts';

/** At this share of the points, or less, the heart beats. */
const LOW = 0.3;
const HEART = 'M12 21.5C5 16 1.5 12.4 1.5 8.2a5.6 5.6 0 0 1 10.5-2.7 5.6 5.6 0 0 1 10.5 2.7c0 4.2-3.5 7.8-10.5 13.3z';

const STYLE = `
.gable-ui .health-meter { display: flex; align-items: center; gap: 8px; width: 248px; max-width: 100%; padding: 6px 13px 6px 9px; border-radius: 18px;
  background: var(--paper); box-shadow: 0 0 0 1px var(--line) inset, 0 4px 16px #0004; }
.gable-ui .health-meter svg { flex: none; width: 22px; height: 22px; fill: #ff5a5f; }
.gable-ui .health-meter.low svg { animation: health-beat .8s infinite; }
.gable-ui .health-meter.dead svg { fill: #6b7480; }
.gable-ui .health-meter b { font-size: 14px; font-variant-numeric: tabular-nums; text-align: right; }
.gable-ui .health-meter.low b { color: var(--bad); }
.gable-ui .health-track { position: relative; flex: 1; height: 12px; border-radius: 6px; overflow: hidden; background: #ffffff1c; }
.gable-ui .health-track i { position: absolute; inset: 0; transform-origin: left; }
.gable-ui .health-lost { background: #ffe2b0; transition: transform .45s .35s; }
.gable-ui .health-left { background: linear-gradient(#ff8a7a, #f0434f 55%, #c92a43); transition: transform .12s; }
.gable-ui .health-marks { margin-right: -2px; background: linear-gradient(to left, #171d27b3 2px, #0000 0) 0 0 / 10% 100%; }
.gable-ui .health-flash, .gable-ui .health-death { position: absolute; z-index: -1; inset: calc(50% - 50cqh - 32px) calc(50% - 50cqw - 32px); }
@keyframes health-beat { 15% { transform: scale(1.22); } 45% { transform: none; } }
@keyframes health-flash { from { opacity: 1; } }
@keyframes health-death { from { opacity: 0; } }
.gable-ui .health-flash { opacity: 0; background: radial-gradient(#b0102000 50%, #b0102099); animation: health-flash .5s ease-out; }
.gable-ui .health-death { display: grid; place-content: center; padding: 0 48px 30cqh; text-align: center; font-size: clamp(24px, 7cqw, 48px); font-weight: 700;
  text-shadow: 0 2px 12px #000a; background: radial-gradient(#50081455, #28030acc); animation: health-death .5s; }
@container gable (max-width: 700px) { .gable-ui .health-meter { width: 168px; gap: 6px; } }
@media (prefers-reduced-motion) { .gable-ui .health-meter.low svg, .gable-ui .health-flash { animation: none; } }`;

interface Shown {
  readonly points: number;
  readonly max: number;
}

function Meter({ points, max }: Shown) {
  const share = clamp(points / max, 0, 1);
  const width = { transform: `scaleX(${share})` };
  // Whoever has any part of a point is alive, and must not read 0.
  const whole = Math.ceil(points);
  const most = Math.ceil(max);
  let state = '';
  if (share <= LOW) state = share > 0 ? 'low' : 'dead';
  return (
    <div
      class={`health-meter ${state}`}
      role="meter"
      aria-label="Health"
      aria-valuemin={0}
      aria-valuemax={most}
      aria-valuenow={whole}
    >
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d={HEART} />
      </svg>
      <div class="health-track">
        <i class="health-lost" style={width} />
        <i class="health-left" style={width} />
        <i class="health-marks" />
      </div>
      <b style={{ minWidth: `${String(most).length}ch` }}>{whole}</b>
    </div>
  );
}

/** Shows the player's own health on the screen. */
export function showHud(ctx: MainContext<typeof contract>, ui: Ui): void {
  const health = ctx.store(Health);
  const shown = signal<Shown | null>(null);
  /** The number of the flash that is showing, or 0. Each new number starts the animation afresh. */
  const flashes = signal(0);
  const options = signal({ ...ctx.options });

  ctx.system('update', () => {
    const player = ctx.input.context === 'edit' ? undefined : ctx.focus();
    if (player === undefined || !health.has(player)) {
      shown.value = null;
      flashes.value = 0;
      return;
    }
    const index = ctx.entities.indexOf(player);
    const points = health.points[index]!;
    const max = health.max[index]!;
    if (shown.value?.points !== points || shown.value.max !== max) shown.value = { points, max };
  });

  ctx.ports.damaged.on(({ entity }) => {
    if (entity === ctx.focus()) flashes.value++;
  });

  function Veil() {
    const { flash, deathText } = options.value;
    if (!flash || !shown.value) return null;
    if (shown.value.points <= 0) {
      return (
        <div class="health-death" role="alert">
          {deathText}
        </div>
      );
    }
    return flashes.value > 0 && <div key={flashes.value} class="health-flash" />;
  }
  // The flash of the fatal blow must not play when the player comes back.
  ctx.ports.respawned.on(({ entity }) => {
    if (entity === ctx.focus()) flashes.value = 0;
  });

  let hide: Dispose | undefined;
  function place(): void {
    const { hud } = ctx.options;
    hide?.();
    if (hud === 'none') return;
    hide = ui.hud(hud, () => shown.value && <Meter {...shown.value} />, { label: 'Health', priority: 1.5 });
  }

  ui.style(STYLE);
  ui.hud('top-left', Veil, { label: 'Damage', priority: 1 });
  place();
  ctx.onOptions((now) => {
    if (now.hud !== options.value.hud) place();
    options.value = { ...now };
  });
}
