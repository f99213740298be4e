import { check, defineMain } from '@gable/core';
import contract from './contract.ts';

/** In the order of the W3C's standard mapping, by an Xbox pad's names. */
const BUTTONS = 'A B X Y LB RB LT RT Back Start LS RS Up Down Left Right'.split(' ');
const STICKS = ['Left', 'Right'].flatMap((side) => ['Left', 'Right', 'Up', 'Down'].map((way) => `${side}Stick${way}`));
const CONTROLS = [...BUTTONS, ...STICKS].map((name) => `Pad${name}`);

export default defineMain(contract, (ctx) => {
  /** How far each control is pushed on any pad, and what the input was last told. */
  const now = new Float64Array(CONTROLS.length);
  const before = new Float64Array(CONTROLS.length);
  let pads: Gamepad[] = [];
  ctx.provide(() => ({
    get connected() {
      return pads.map(({ id }) => id);
    },
    rumble(strength, seconds) {
      const strongMagnitude = check.number('strength', strength, 0, 1);
      const effect = {
        strongMagnitude,
        weakMagnitude: strongMagnitude,
        duration: check.number('seconds', seconds, 0, 5) * 1000,
      };
      for (const pad of pads) pad.vibrationActuator?.playEffect('dual-rumble', effect).catch(() => {});
    },
  }));
  if (!ctx.canvas) return;

  const beyondRest = (travel: number) =>
    Math.max(0, Math.min(1, travel) - ctx.options.deadZone) / (1 - ctx.options.deadZone);

  function raise(control: number, value: number): void {
    now[control] = Math.max(now[control]!, value);
  }

  function read({ buttons, axes }: Gamepad): void {
    for (let index = 0; index < BUTTONS.length; index++) raise(index, beyondRest(buttons[index]?.value ?? 0));
    for (let stick = 0; stick < 2; stick++) {
      // The dead zone is round, so that it bends no direction.
      const x = axes[stick * 2] ?? 0;
      const y = axes[stick * 2 + 1] ?? 0;
      const travel = Math.hypot(x, y);
      if (travel === 0) continue;
      const gain = beyondRest(travel) / travel;
      const first = BUTTONS.length + stick * 4;
      raise(first, -x * gain);
      raise(first + 1, x * gain);
      raise(first + 2, -y * gain);
      raise(first + 3, y * gain);
    }
  }

  /** Asking for the pads costs something each frame, so it waits until the browser has announced one. */
  let polling = true;
  let strangers: string[] = [];
  function poll(): void {
    const all = plugged();
    const known = all.filter(({ mapping }) => mapping === 'standard');
    if (ctx.options.announce && known.length !== pads.length)
      ctx.notify(known.length > pads.length ? 'A gamepad is connected.' : 'A gamepad was unplugged.');
    const others = all.filter((pad) => !known.includes(pad)).map(({ id }) => id);
    for (const id of others)
      if (!strangers.includes(id))
        ctx.notify({ level: 'warning', text: `The gamepad "${id}" has no standard mapping, and is left out.` });
    pads = known;
    strangers = others;
    polling = all.length > 0;
    now.fill(0);
    pads.forEach(read);
    feedChanges();
  }

  function feedChanges(): void {
    for (let index = 0; index < CONTROLS.length; index++) {
      const value = now[index]!;
      if (value === before[index]) continue;
      before[index] = value;
      ctx.input.feed(CONTROLS[index]!, value);
    }
  }

  const wake = () => {
    polling = true;
  };
  window.addEventListener('gamepadconnected', wake);
  ctx.system('receive', () => {
    if (polling) poll();
  });
  ctx.onDispose(() => {
    window.removeEventListener('gamepadconnected', wake);
    now.fill(0);
    feedChanges();
  });
});

function plugged(): Gamepad[] {
  try {
    return navigator.getGamepads().filter((pad): pad is Gamepad => pad?.connected === true);
  } catch {
    // An insecure page has no such function, and a frame may be forbidden to call it.
    return [];
  }
}
