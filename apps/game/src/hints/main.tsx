import { defineMain } from '@gable/core';
import { Keys, signal, useUi } from '@gable/ui';
import contract from './contract.ts';

const HINTS = {
  Walk: ['move.up', 'move.left', 'move.down', 'move.right'],
  Jump: ['jump'],
  Platform: ['build'],
  'Place, remove': ['use'],
  Look: ['camera.turn'],
  Isometric: ['camera.view'],
  'All keys': ['editor.help'],
};

/** Shows the main controls, for whichever of them this build has. */
export default defineMain(contract, (ctx) => {
  const playing = signal(false);
  ctx.system('update', () => (playing.value = ctx.input.context === 'play'));

  const ui = useUi(ctx);
  ui?.style(
    '.hints { display: grid; grid-template-columns: auto auto; gap: 3px 12px; align-items: center; border-radius: 10px !important; } @media (max-width: 700px) { .hints { display: none; } }',
  );
  ui?.hud('bottom-left', () => {
    const keysOf = (names: string[]) =>
      names.flatMap((name) => ctx.input.actions.find((action) => action.name === name)?.bindings[0] ?? []);
    const rows = Object.entries(HINTS).filter(([, names]) => keysOf(names).length > 0);
    return (
      playing.value && (
        <div class="pill hints">
          {rows.flatMap(([label, names]) => [<span>{label}</span>, <Keys of={keysOf(names)} />])}
        </div>
      )
    );
  });
});
