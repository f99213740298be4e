import type { InputApi } from '@gable/core';
import { useEffect, useState } from '@gable/ui';
import type { TouchButton } from './contract.ts';

export const STYLE = `
.gable-ui .touch-stick, .gable-ui .touch-buttons button { pointer-events: auto; touch-action: none; border-radius: 50%; -webkit-touch-callout: none;
  background: #171d2780; box-shadow: 0 0 0 2px #ffffff4d inset; }
.gable-ui .touch-stick { display: grid; place-items: center; width: 124px; height: 124px; margin: 0 0 12px 8px; }
.gable-ui .touch-stick div { width: 54px; height: 54px; border-radius: 50%; background: #f3f5f8cc; pointer-events: none; }
.gable-ui .touch-buttons { display: flex; flex-flow: row-reverse wrap-reverse; gap: 10px; align-items: flex-start; max-width: 160px; margin: 0 4px 12px 0; }
.gable-ui .touch-buttons button { width: 64px; height: 64px; padding: 0; font-weight: 600; }
.gable-ui .touch-buttons button:first-child { width: 84px; height: 84px; font-size: 16px; }
.gable-ui .touch-buttons button.held { background: var(--accent) !important; color: #231a05; }
@container gable (max-width: 360px) or (max-height: 360px) {
  .gable-ui .touch-stick { width: 112px; height: 112px; margin: 0; }
  .gable-ui .touch-buttons { gap: 8px; max-width: 140px; margin: 0; }
  .gable-ui .touch-buttons button { width: 56px; height: 56px; }
  .gable-ui .touch-buttons button:first-child { width: 76px; height: 76px; } }`;

/** CSS pixels from the stick's middle to a full push. */
const THROW = 42;
/** The share of that in which it rests. */
const REST = 0.15;

export function Stick({ input }: { input: InputApi }) {
  const [knob, setKnob] = useState([0, 0]);
  function push(x: number, y: number): void {
    const travel = Math.hypot(x, y) / THROW;
    const gain = travel < REST ? 0 : 1 / THROW / Math.max(1, travel);
    for (const [way, value] of Object.entries({ Left: -x, Right: x, Up: -y, Down: y }))
      input.feed(`Touch${way}`, Math.max(0, value * gain));
    setKnob([x * gain * THROW, y * gain * THROW]);
  }
  function follow(event: PointerEvent): void {
    const base = event.currentTarget as HTMLElement;
    if (event.type === 'pointerdown') base.setPointerCapture(event.pointerId);
    if (!base.hasPointerCapture(event.pointerId)) return;
    const { x, y, width, height } = base.getBoundingClientRect();
    push(event.clientX - x - width / 2, event.clientY - y - height / 2);
  }
  useEffect(() => () => push(0, 0), []);
  return (
    <div
      class="touch-stick"
      onPointerDown={follow}
      onPointerMove={follow}
      onPointerUp={() => push(0, 0)}
      onPointerCancel={() => push(0, 0)}
    >
      <div style={{ translate: `${knob[0]}px ${knob[1]}px` }} />
    </div>
  );
}

export function HoldButton({ input, action, label }: TouchButton & { input: InputApi }) {
  const [held, setHeld] = useState(false);
  function hold(value: number): void {
    input.feed('TouchButton', value);
    if (input.actions.some(({ name }) => name === action)) input.hold(action, value);
    setHeld(value > 0);
  }
  function press(event: PointerEvent): void {
    (event.currentTarget as HTMLElement).setPointerCapture(event.pointerId);
    hold(1);
  }
  useEffect(() => () => hold(0), []);
  return (
    <button
      class={held ? 'held' : ''}
      tabIndex={-1}
      onPointerDown={press}
      onPointerUp={() => hold(0)}
      onPointerCancel={() => hold(0)}
      onContextMenu={(event) => event.preventDefault()}
    >
      {label}
    </button>
  );
}
