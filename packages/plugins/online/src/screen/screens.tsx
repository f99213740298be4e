import { deviceOf } from '@gable/core';
import { type ReadonlySignal, type Ui, effect, signal } from '@gable/ui';
import { followFeed } from '../feed.ts';
import { labelPlayers } from '../labels.ts';
import { worldInAddress } from '../link.ts';
import { showChat } from './chat.tsx';
import { Dialogs } from './dialogs.tsx';
import { Entrance } from './entrance.tsx';
import { showLobby } from './lobby.tsx';
import type { Parts } from './parts.ts';
import { showPlayers } from './players.tsx';
import { ChatIcon, Connection, Line, PeopleIcon } from './signs.tsx';
import { STYLE } from './style.ts';

/** Puts all that the player sees of playing together on the page. `available` says whether a server has answered. */
export function addScreens(ui: Ui, given: Omit<Parts, 'feed' | 'dialogs'>, available: ReadonlySignal<boolean>) {
  const { ctx, network, standing } = given;
  const feed = followFeed(ctx, network);
  const dialogs = new Dialogs(ctx, ui);
  const parts: Parts = { ...given, feed, dialogs };
  const entrance = new Entrance(parts, show);
  const hasButton = signal(ctx.options.button);
  ctx.onOptions(({ button }) => {
    hasButton.value = button;
  });

  function show(): void {
    if (dialogs.isOpen) return;
    if (standing.isInWorld.value) showPlayers(parts, entrance);
    else showLobby(parts, entrance);
  }

  function chat(): void {
    if (!dialogs.isOpen && standing.isInWorld.value) showChat(parts);
  }

  function keysOf(action: string): string | undefined {
    const bindings = ctx.input.actions.find(({ name }) => name === action)?.bindings;
    return bindings?.find((control) => deviceOf(control) === 'keys');
  }

  function Sign() {
    if (!standing.isInWorld.value) {
      return (
        available.value &&
        hasButton.value && (
          <div class="online-sign">
            <button onClick={show}>
              <PeopleIcon /> Play together
            </button>
          </div>
        )
      );
    }
    const count = standing.members.value.length;
    return (
      <div class="online-sign">
        <button
          aria-label={`Players: ${count}`}
          data-tip="Who is here, and the link to this world."
          data-keys={keysOf('online.menu')}
          onClick={show}
        >
          <PeopleIcon /> {count}
          <Connection standing={standing} />
        </button>
        <button
          class="online-round"
          aria-label="Chat"
          data-tip="Write to everyone in this world."
          data-keys={keysOf('online.chat')}
          onClick={chat}
        >
          <ChatIcon />
        </button>
      </div>
    );
  }

  const Recent = () =>
    feed.recent.value.length > 0 && (
      <div class="online-recent" role="log" aria-label="Chat">
        {feed.recent.value.map((line) => (
          <Line key={line.key} line={line} standing={standing} />
        ))}
      </div>
    );

  ui.style(STYLE);
  ui.hud('top-left', Sign, { label: 'Players', priority: 1 });
  ui.hud('left', Recent, { label: 'Chat', priority: -0.8 });
  // A complaint that there is no connection is out of date once there is one.
  ctx.onDispose(standing.state.subscribe((state) => state === 'online' && dialogs.clearProblem()));
  labelPlayers(ctx, ui, standing);

  // The keys are live only while they can do something, so a game that is played alone keeps them for itself.
  const menuBindings = ctx.options.button ? ['F9', 'PadStart'] : ['F9'];
  const menuKey = ctx.input.button('online.menu', { label: 'Play together', bindings: menuBindings, contexts: [] });
  const chatKey = ctx.input.button('online.chat', { label: 'Chat', bindings: ['KeyT'], contexts: [] });
  menuKey.onPress(show);
  chatKey.onPress(chat);
  ctx.onDispose(
    effect(() => {
      const isInWorld = standing.isInWorld.value;
      menuKey.setContexts(isInWorld || available.value ? ['play', 'edit'] : []);
      chatKey.setContexts(isInWorld ? ['play'] : []);
    }),
  );

  // By then every plugin has been set up, so a game has supplied its credentials, and its title lies beneath.
  const followLink = ctx.guard('link', () => {
    const world = worldInAddress();
    if (world !== undefined && network.state === 'alone') entrance.invite(world);
  });
  ctx.shown.then(followLink).catch(() => {});

  return { show, chat, entrance };
}
