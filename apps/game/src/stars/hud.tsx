import type gamepad from '@gable/plugin-gamepad';
import { Keys, type Ui, signal } from '@gable/ui';
import { planksFor } from './contract.ts';
import type { Game } from './game.ts';
import { PauseIcon, StarIcon } from './icons.tsx';

const HINTS = {
  Walk: ['move.up', 'move.left', 'move.down', 'move.right'],
  'Jump, twice': ['jump'],
  'Build a plank': ['build'],
  'Place, remove': ['use'],
  Look: ['camera.turn', 'camera.look.up'],
  Pause: ['stars.pause'],
  'All keys': ['editor.help'],
};
/** The controls are shown until this many stars have been found. */
const LEARNT_AT = 4;
const MESSAGE_SECONDS = 3.5;

export function showHud(game: Game, ui: Ui, pause: () => void): void {
  const { ctx, progress, stars, missing } = game;
  const [playing, onPad, message] = [signal(false), signal(false), signal('')];
  let messageLeft = 0;
  const say = (text: string) => ([message.value, messageLeft] = [text, MESSAGE_SECONDS]);
  ctx.system('update', ({ dt }) => {
    playing.value = ctx.input.context === 'play';
    if (messageLeft > 0 && (messageLeft -= dt) <= 0) message.value = '';
    onPad.value = !!ctx.find<typeof gamepad>('gamepad')?.service.connected.length;
  });

  ctx.ports.found.on(() =>
    say(
      progress.value.found.length % 3 === 0 && missing.value.length > 0
        ? 'A star, and another plank!'
        : 'You found a star!',
    ),
  );

  function Score() {
    const { laid, done } = progress.value;
    const [planks, all] = [planksFor(progress.value), stars.value.length];
    if (!playing.value || all === 0 || done) return null;
    return (
      <div class="score">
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
        {/* In a short window the clue would cover the keeper's words. */}
        {(message.value || !game.listening.value) && (
          <div class={message.value ? 'pill clue news' : 'pill clue'}>
            {message.value || (missing.value[0]?.clue ?? 'Bring the stars to the keeper at the well.')}
          </div>
        )}
      </div>
    );
  }

  function Hints() {
    if (!playing.value || progress.value.found.length >= LEARNT_AT) return null;
    const { actions } = ctx.input;
    const suits = (control: string) => !control.startsWith('Touch') && control.startsWith('Pad') === onPad.value;
    const keysOf = (names: string[]) => [
      ...new Set(
        names.flatMap(
          (name) =>
            actions
              .find((action) => action.name === name)
              ?.bindings.find(suits)
              ?.replace(/^Pad(L|R)\w+Stick\w+$/, '$1 stick') ?? [],
        ),
      ),
    ];
    const rows = Object.entries(HINTS).filter(([, names]) => keysOf(names).length > 0);
    return (
      <div class="pill hints">
        {rows.flatMap(([label, names]) => [<span>{label}</span>, <Keys of={keysOf(names)} />])}
      </div>
    );
  }

  ui.hud('top', Score);
  ui.hud('bottom-left', Hints);
  ui.hud(
    'top-left',
    () =>
      playing.value && (
        <button class="pause" aria-label="Pause" onClick={pause}>
          <PauseIcon />
        </button>
      ),
  );
}
