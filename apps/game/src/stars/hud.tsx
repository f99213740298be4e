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
  const playing = signal(false);
  const onPad = signal(false);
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
    const pads = ctx.find<typeof gamepad>('gamepad')?.service.connected.length ?? 0;
    onPad.value = pads > 0;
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
    const planks = planksFor(progress.value);
    const all = stars.value.length;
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
    function keyOf(name: string): string | undefined {
      const control = actions.find((action) => action.name === name)?.bindings.find(suits);
      return control?.replace(/^Pad(L|R)\w+Stick\w+$/, '$1 stick');
    }
    const keysOf = (names: string[]) => [...new Set(names.flatMap((name) => keyOf(name) ?? []))];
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
