import { deviceOf } from '@gable/core';
import { Keys, type Ui, signal } from '@gable/ui';
import { planksFor } from './contract.ts';
import type { Game } from './game.ts';
import { PauseIcon, StarIcon } from './icons.tsx';

const MOVES = {
  Walk: ['move.up', 'move.left', 'move.down', 'move.right'],
  'Jump, twice': ['jump'],
  'Build a plank': ['build'],
  Look: ['camera.turn', 'camera.look.up'],
};
const HINTS = { ...MOVES, Pause: ['stars.pause'], Edit: ['editor.toggle'], 'All keys': ['editor.help'] };
/** On a server nothing pauses, and the menu offers the editor to those who may use it. */
const HINTS_TOGETHER = { ...MOVES, Menu: ['stars.pause'], Chat: ['online.chat'] };
/** The controls are shown until this many stars have been found. */
const LEARNT_AT = 4;
const MESSAGE_SECONDS = 3.5;

export function showHud(game: Game, ui: Ui, pause: () => void): void {
  const { ctx, progress, stars, missing } = game;
  const playing = signal(false);
  const device = signal(ctx.input.device);
  const message = signal('');
  let messageLeft = 0;
  function say(text: string): void {
    message.value = text;
    messageLeft = MESSAGE_SECONDS;
  }
  ctx.system('update', ({ dt }) => {
    playing.value = ctx.input.context === 'play';
    messageLeft = Math.max(0, messageLeft - dt);
    if (messageLeft === 0) message.value = '';
    device.value = ctx.input.device;
  });

  ctx.ports.found.on(() =>
    say(
      progress.value.found.length % 3 === 0 && missing.value.length > 0
        ? 'A star, and another plank!'
        : 'You found a star!',
    ),
  );

  const searching = () => playing.value && stars.value.length > 0 && !progress.value.done;

  function Score() {
    if (!searching()) return null;
    const { laid } = progress.value;
    const planks = planksFor(progress.value);
    const all = stars.value.length;
    return (
      <div class="pill tally">
        <b key={missing.value.length} role="status" aria-label={`${all - missing.value.length} of ${all} stars`}>
          <StarIcon /> {all - missing.value.length} <span class="dim">/ {all}</span>
        </b>
        <span class="planks" role="img" aria-label={`${planks - laid} planks`}>
          {Array.from({ length: planks }, (_, number) => (
            <i key={number} class={number < planks - laid ? '' : 'laid'} />
          ))}
        </span>
      </div>
    );
  }

  function Clue() {
    if (!searching()) return null;
    if (message.value) return <div class="pill clue news">{message.value}</div>;
    // In a short window the clue would cover the keeper's words.
    if (game.listening.value) return null;
    return <div class="pill clue">{missing.value[0]?.clue ?? 'Bring the stars back to the keeper.'}</div>;
  }

  function Hints() {
    if (!playing.value || device.value === 'touch' || progress.value.found.length >= LEARNT_AT) return null;
    const { actions } = ctx.input;
    const suits = (control: string) => deviceOf(control) === device.value;
    function keyOf(name: string): string | undefined {
      const control = actions.find((action) => action.name === name)?.bindings.find(suits);
      return control?.replace(/^Pad(L|R)\w+Stick\w+$/, '$1 stick');
    }
    const keysOf = (names: string[]) => [...new Set(names.flatMap((name) => keyOf(name) ?? []))];
    const hints = ctx.map.world.online ? HINTS_TOGETHER : HINTS;
    const rows = Object.entries(hints).filter(([, names]) => keysOf(names).length > 0);
    return (
      <div class="pill hints">
        {rows.flatMap(([label, names]) => [<span>{label}</span>, <Keys of={keysOf(names)} />])}
      </div>
    );
  }

  const Pause = () =>
    playing.value && (
      <button class="pause" aria-label="Pause" onClick={pause}>
        <PauseIcon />
      </button>
    );

  ui.hud('top-left', Pause, { label: 'Pause', priority: 1.5 });
  ui.hud('top', Score, { label: 'Stars and planks' });
  ui.hud('top', Clue, { label: 'Clue' });
  ui.hud('bottom-left', Hints, { label: 'Keys' });
}
