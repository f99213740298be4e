/** The script of the page on which a plugin is tried. It must load before the game does. */
import type { Fault } from '@gable/core';
import type { HostedGame } from '@gable/core/host';
import { untilLoaded, watchComplaints } from './complaints.ts';
import { openGround, prepareGround } from './ground.ts';
import type { Playing } from './job.ts';
import { watchDom } from './leftovers-in-dom.ts';
import { type Leftover, watchTimers } from './leftovers.ts';
import { Player } from './player.ts';
import type { Complaint } from './warnings.ts';

export interface PageAnswer {
  /** What was there while the plugin was off. */
  readonly leftovers: readonly Leftover[];
  readonly complaints: readonly Complaint[];
  /** The engine's warnings. */
  readonly log: readonly string[];
  /** The arguments that were made up for commands. */
  readonly madeUp: readonly string[];
  readonly fault?: Fault | undefined;
  /** Why the play could not go on, if that was no fault. */
  readonly error?: string;
  /** The last thing that the player did. */
  readonly last: string | undefined;
}

/** What the page asks of the command. */
export interface Outside {
  /** Is called after each step. */
  progress(): void;
  /** Presses a real key, without which a page makes no sound. */
  gesture(): Promise<void>;
}

type Start = (canvas: HTMLCanvasElement, options: object) => HostedGame;

const TICKS = 40;
const MOST_CLICKS = 8;
/** The one action of another plugin's that the short play here needs, since much happens only to a player who walks. */
const WALK = 'move.up';

const watched = watchTimers();
watchDom(watched);

// A button may reload the page, which would end the trial.
const navigation = Reflect.get(window, 'navigation') as EventTarget;
navigation.addEventListener('navigate', (event) => event.preventDefault());

/** Clicks the buttons in the plugin's panels and dialogs, and in those that they open. Each text is clicked once. */
async function clickButtons(player: Player, { plugin, avoided }: Playing): Promise<void> {
  const clicked = new Set(avoided);
  const textOf = (button: HTMLElement) => button.textContent.trim() || (button.ariaLabel ?? button.title);
  for (let count = 0; count < MOST_CLICKS; count++) {
    const buttons = document.querySelectorAll<HTMLElement>(`[data-plugin="${plugin}"] button:enabled`);
    const button = [...buttons].find((one) => !clicked.has(textOf(one)));
    if (!button) return;
    clicked.add(textOf(button));
    await player.venture(`click ${textOf(button)}`, () => button.click());
  }
}

/** If the game has no such plugin, it is only played, to learn what it warns of by itself. */
export async function tryOnPage(start: Start, playing: Playing, outside: Outside): Promise<PageAnswer> {
  const { plugin, ground, seed, avoided } = playing;
  const log: string[] = [];
  const game = start(document.querySelector('canvas')!, { log: (text: string) => log.push(text) });
  const complaints = watchComplaints(game.context);
  let leftovers: Leftover[] = [];
  let player: Player | undefined;

  async function tick(count: number): Promise<void> {
    await game.context.clock.tick(count);
    await game.drawn();
    outside.progress();
    if (game.faults.length > 0) throw new Error('A plugin has failed.');
  }

  const loaded = () => untilLoaded(game.context, () => tick(1));
  const answer = () => ({ leftovers, complaints, log, madeUp: [...(player?.madeUp ?? [])], last: player?.last });

  try {
    await game.run('pause');
    const ctx = game.context;
    player = new Player({ ctx, plugin, tick });
    await outside.gesture();
    await tick(0);
    await openGround(ctx, ground, seed);
    await prepareGround(ctx, ground);
    const isThere = ctx.plugins.list().some(({ id }) => id === plugin);
    // The plugin may set off what the others' actions do, so the game without it tries those.
    const repertoire = await player.rehearse(seed, avoided, isThere);
    // A wrong bone or clip shows only once its model is there.
    await loaded();
    const canWalk = !avoided.includes(WALK) && ctx.input.actions.some(({ name }) => name === WALK);
    if (canWalk) ctx.input.hold(WALK, 1);
    await player.play(repertoire, seed, TICKS);
    if (canWalk) ctx.input.hold(WALK, 0);
    await clickButtons(player, playing);
    await loaded();
    if (!isThere) return answer();
    await player.flourish(repertoire);

    ctx.plugins.switch(plugin, false);
    await tick(1);
    await tick(1);
    leftovers = await watched.find();
    ctx.plugins.switch(plugin, true);
    await player.flourish(repertoire);
    await tick(1);
    return answer();
  } catch (error) {
    return { ...answer(), fault: game.faults[0], error: String(error) };
  }
}
