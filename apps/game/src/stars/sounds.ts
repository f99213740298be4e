import { type Owner, type Vec3 } from '@gable/core';
import type audio from '@gable/plugin-audio';
import type { Audio, PlayOptions, Sound } from '@gable/plugin-audio';
import type builder from '@gable/plugin-builder';
import character, { Character } from '@gable/plugin-character';
import type gamepad from '@gable/plugin-gamepad';
import { effect } from '@gable/ui';
import type { Game } from './game.ts';

const BRIEF = ['step', 'jump', 'land', 'build', 'refuse', 'found', 'fanfare', 'bang'] as const;
const file = (name: string) => `sounds/${name}.wav`;
/** Cells from one footfall to the next, as in the walking clip. */
const STRIDE = 1.69;

/** Keeps a loop playing at each of some places. */
function loopsAt(
  service: Audio,
  owner: Owner,
  name: string,
  options: PlayOptions,
  places: () => readonly Vec3[],
): void {
  const playing = new Map<string, Sound>();
  owner.onDispose(
    effect(() => {
      const wanted = new Map(places().map((at) => [at.join(), at]));
      for (const [key, sound] of playing) {
        if (wanted.has(key)) continue;
        playing.delete(key);
        sound.stop();
      }
      for (const [key, at] of wanted)
        if (!playing.has(key)) playing.set(key, service.play(file(name), { ...options, at, loop: true }));
    }),
  );
}

export function playSounds(game: Game): void {
  const { ctx } = game;
  const play = (name: (typeof BRIEF)[number], options?: PlayOptions) =>
    ctx.find<typeof audio>('audio')?.service.play(file(name), options);

  ctx.when<typeof audio>('audio', ({ service }, owner) => {
    ctx.ready.then(() => service.load(...BRIEF.map(file))).catch(() => {});
    service.play(file('music'), { loop: true, music: true });
    // A star can be heard through a wall before it is seen.
    loopsAt(service, owner, 'twinkle', { range: 14 }, () => game.missing.value.map(({ position }) => position));
    loopsAt(service, owner, 'river', { range: 22, volume: 0.6 }, () =>
      game.markers.value.flatMap(({ kind, position }) => (kind === 'river' ? [position] : [])),
    );
  });
  ctx.when<typeof builder>('builder', ({ ports }) => {
    ports.built.on(({ by }) => play('build', { at: by }));
    for (const port of [ports.refused, ports.limited]) port.on(() => play('refuse'));
  });
  ctx.use(character).ports.moved.on(({ entity, how }) => {
    if (how !== 'respawned') play(how === 'jumped' ? 'jump' : 'land', { at: entity, volume: 0.6 });
  });

  ctx.ports.finished.on(() => play('fanfare'));
  ctx.ports.found.on(() => {
    play('found');
    ctx.find<typeof gamepad>('gamepad')?.service.rumble(0.4, 0.15);
  });

  const characters = ctx.store(Character);
  let walked = 0;
  ctx.system('update', ({ dt }) => {
    const player = ctx.focus();
    if (player === undefined || !characters.has(player) || ctx.clock.stopped) return;
    const index = ctx.entities.indexOf(player);
    if (!characters.grounded[index]) return;
    walked += Math.hypot(characters.paceX[index]!, characters.paceZ[index]!) * dt;
    if (walked < STRIDE) return;
    walked %= STRIDE;
    play('step', { volume: 0.5, rate: 0.85 + Math.random() * 0.3 });
  });
}
