import { type Dispose, type Entity, Pose, type Values, add, clamp, rgb } from '@gable/core';
import type audio from '@gable/plugin-audio';
import type camera from '@gable/plugin-camera';
import type { Game } from './game.ts';
import { addStar } from './scene.ts';
import type { Sparks } from './sparks.ts';

const DUSK = { sunColour: '#b0605a', skyColour: '#1a2050', horizonColour: '#76588a' };
const COLOURS = ['#ffd23e', '#ff6a8a', '#6fe3ff', '#9dff8a', '#d79bff'];
/** Seconds that nightfall takes, and that pass between two rockets. */
const NIGHTFALL = 3;
const BETWEEN_ROCKETS = 0.55;
/** Seconds from winning until the last screen, and until the rockets end. */
const ENDING = 7;
const LAST_ROCKET = 30;

function blend(from: string, to: string, share: number): string {
  const part = (shift: number) =>
    Math.round(((rgb(from) >> shift) & 255) * (1 - share) + ((rgb(to) >> shift) & 255) * share) << shift;
  return `#${(part(16) | part(8) | part(0)).toString(16).padStart(6, '0')}`;
}

/** Once the game is won: dusk falls, the stars circle over the square, and there are fireworks. */
export function celebrate(game: Game, sparks: Sparks, showEnding: () => void): void {
  const { ctx } = game;
  let day: Values | undefined;
  let night = 0;
  /** The revision of a map that is being replaced, whose progress says nothing of the next. */
  let waiting = -1;
  /** Seconds since the keeper was given the stars. It is long past in a game that was opened already won. */
  let time = Infinity;
  let ring: Entity[] = [];
  let letGo: Dispose | undefined;

  function setNight(share: number): void {
    if (share === night) return;
    day ??= { ...ctx.plugins.options('render') };
    night = share;
    ctx.plugins.setOptions(
      'render',
      Object.fromEntries(Object.entries(DUSK).map(([name, dusk]) => [name, blend(day![name] as string, dusk, share)])),
    );
  }

  function giveCameraBack(): void {
    if (!letGo) return;
    const peer = ctx.find<typeof camera>('camera');
    peer?.service.place({
      pitch: peer.options.firstPerson ? 0 : (peer.options.pitch * Math.PI) / 180,
      distance: peer.options.distance,
    });
    letGo();
    letGo = undefined;
  }

  ctx.ports.finished.on(() => {
    if (ctx.map.replaying) return;
    time = 0;
    letGo = ctx.find<typeof camera>('camera')?.service.roam('orbit');
  });
  ctx.map.onOpen(() => {
    // A colour that is no longer the dusk's is one that the new map has set.
    const now = ctx.plugins.options('render');
    const ours = Object.entries(DUSK).filter(
      ([name, dusk]) => day && now[name] === blend(day[name] as string, dusk, night),
    );
    if (day) ctx.plugins.setOptions('render', Object.fromEntries(ours.map(([name]) => [name, day![name]])));
    day = undefined;
    night = 0;
    waiting = ctx.map.revision;
    time = Infinity;
    giveCameraBack();
  });
  ctx.onDispose(() => setNight(0));

  ctx.system('update', ({ dt, time: clock }) => {
    const { done, found } = game.progress.value;
    const before = time;
    time += dt;
    setNight(done && ctx.map.revision !== waiting ? clamp(time / NIGHTFALL, 0, 1) : 0);
    if (!done && ring.length > 0) {
      for (const star of ring) ctx.entities.destroy(star);
      ring = [];
    }
    const middle = done && (game.keeper.value ?? game.player());
    if (!middle) return;

    if (ring.length === 0) ring = found.map(() => addStar(ctx, middle));
    const risen = 1 - (1 - clamp(time / 4, 0, 1)) ** 3;
    ring.forEach((star, number) => {
      const angle = clock * 0.5 + (number / ring.length) * Math.PI * 2;
      const [x, y, z] = add(middle, [Math.cos(angle) * 5, 6 + Math.sin(angle * 3) * 0.4, Math.sin(angle) * 5], risen);
      ctx.store(Pose).set(star, { x, y: y + 1, z });
    });

    const rocket = Math.floor(time / BETWEEN_ROCKETS);
    if (time > 2 && time < LAST_ROCKET && rocket > Math.floor(before / BETWEEN_ROCKETS)) {
      const at = add(middle, [Math.cos(rocket * 2.4) * 10, 11 + (rocket % 4) * 1.5, Math.sin(rocket * 2.4) * 10]);
      sparks(at, COLOURS[rocket % COLOURS.length]!, 70, 11);
      ctx
        .find<typeof audio>('audio')
        ?.service.play('sounds/bang.wav', { at, range: 70, rate: 0.85 + (rocket % 3) * 0.15 });
    }
    const shot = {
      target: add(middle, [0, 1 + risen * 6, 0]),
      yaw: ctx.view.yaw + dt * 0.15,
      pitch: -0.5 + risen * 0.3,
      distance: 17 + risen * 13,
    };
    if (letGo) ctx.find<typeof camera>('camera')?.service.place(shot);
    if (before < ENDING && time >= ENDING) showEnding();
    if (time > ENDING && ctx.input.context !== 'menu') giveCameraBack();
  });
}
