import type { MainContext } from '@gable/core';
import { net } from '@gable/net';
import type editor from '@gable/plugin-editor';
import online from '@gable/plugin-online';
import type settings from '@gable/plugin-settings';
import { type Ui, signal } from '@gable/ui';
import type { Game } from '../stars/game.ts';
import { addMenus, clockOf } from '../stars/menus.tsx';
import type contract from './contract.ts';

/** The game's menus, with those of a world on a server. Nothing in these stops or restarts the others' game. */
export function addSharedMenus(ctx: MainContext<typeof contract>, game: Game, ui: Ui) {
  const { progress, stars } = game;
  const together = ctx.use(online).service;
  const network = ctx.use(net).service;
  const available = signal(together.available);
  const members = signal(network.members);
  const role = signal(network.role);
  const willing = signal(ctx.ports.willing.value);
  const isShared = () => ctx.map.world.online === true;

  together.onChange(() => {
    available.value = together.available;
  });
  network.onChange(() => {
    members.value = network.members;
    role.value = network.role;
  });
  ctx.ports.willing.on((now) => {
    willing.value = now;
  });

  function Again() {
    const hasAsked = willing.value.includes(ctx.players.me);
    const count = willing.value.length > 0 ? ` (${willing.value.length} of ${members.value.length})` : '';
    return (
      <>
        <button disabled={hasAsked} onClick={() => ctx.ports.again.send()}>
          {hasAsked ? 'Waiting for the others' : 'Play again'}
          {count}
        </button>
        <p class="dim small">The stars fall again, and all planks go, once everyone wants to play again.</p>
      </>
    );
  }

  function Menu() {
    const tools = ctx.find<typeof editor>('editor')?.service;
    const options = ctx.find<typeof settings>('settings')?.service;
    function edit(): void {
      menus.close();
      tools!.editing = true;
    }
    return (
      <>
        <h1>Menu</h1>
        <p class="dim">The game goes on meanwhile.</p>
        <menus.Tally />
        <button class="main" onClick={menus.close}>
          Resume
        </button>
        <button onClick={together.show}>Players, link and chat</button>
        {options && <button onClick={options.open}>Settings</button>}
        {tools && <button onClick={tools.showKeys}>Keys</button>}
        {tools && role.value !== 'guest' && <button onClick={edit}>Edit the world</button>}
        <button onClick={together.leave}>Leave the world</button>
        {progress.value.done && <Again />}
        <menus.Clues />
      </>
    );
  }

  const Ending = () => (
    <>
      <h1 class="ending">The stars are home</h1>
      <menus.Tally />
      <p class="dim">
        Between you, you found all {stars.value.length} in {clockOf(progress.value.ticks)}. The planks are yours now, as
        many as you like.
      </p>
      <button class="main" onClick={menus.close}>
        Keep building
      </button>
      <Again />
    </>
  );

  const menus = addMenus(game, ui, {
    offer: () => available.value && <button onClick={together.show}>Play together</button>,
    pause: () => (isShared() ? <Menu /> : null),
    end: () => (isShared() ? <Ending /> : null),
  });

  let wasDone = false;
  ctx.map.onOpen(() => {
    wasDone = false;
  });
  ctx.ports.progress.on(({ done }) => {
    if (wasDone && !done && isShared()) {
      menus.close();
      ctx.notify('The stars have fallen again!');
    }
    wasDone = done;
  });
  return menus;
}
