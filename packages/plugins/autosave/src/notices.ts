import { type Dispose, type Notice, messageOf, writeMap } from '@gable/core';
import type { Context } from './context.ts';
import type { Saves } from './contract.ts';
import type { Keeper } from './keeper.ts';
import { causeOf } from './library.ts';
import type { Saver } from './saver.ts';
import type { Storage } from './storage.ts';

/** Milliseconds for which the way back to the last world is offered. */
const OFFER_MS = 12_000;

type Action = NonNullable<Notice['actions']>[number];

/** Does something that the player has asked for, and tells them if it fails. A failure must never stop the saving. */
export async function attempt(ctx: Context, work: () => unknown): Promise<void> {
  try {
    await work();
  } catch (error) {
    ctx.notify({ level: 'warning', text: messageOf(error) });
  }
}

/** Tells the player when work is not being saved, and where a world has gone. */
export function addNotices(ctx: Context, saver: Saver, saves: Saves, storage: Storage): void {
  const action = (label: string, work: () => unknown): Action => ({ label, run: () => attempt(ctx, work) });
  const warnings = new Map<Keeper, { readonly text: string; readonly dismiss: Dispose }>();
  let dismissOffer: Dispose | undefined;
  /** The world that has just closed, until the next has begun. */
  let left: Keeper | undefined;

  function warn(keeper: Keeper, error: unknown): void {
    const isOpen = keeper === saver.keeper;
    const what = isOpen ? 'Your work is not being saved' : `"${keeper.name}" is not saved yet`;
    const text = `${what}, because ${causeOf(error, storage)}.`;
    const last = warnings.get(keeper);
    if (last?.text === text) return;
    last?.dismiss();
    const download = () => {
      if (keeper === saver.keeper) keeper.follow(ctx.map);
      return ctx.files.write('map.gable', writeMap(keeper.parts.toMap()));
    };
    const actions = [action('Download the map', download), action('Worlds', saves.show)];
    // A world that has never been stored is not in the list, so this is the only way back to it.
    if (!isOpen) actions.unshift(action('Go back', () => saves.open(keeper.kept!.id)));
    warnings.set(keeper, { text, dismiss: ctx.notify({ level: 'warning', text, actions }) });
  }

  function withdrawWarnings(): void {
    for (const [keeper, { dismiss }] of warnings) {
      if (keeper.failing && saver.all.includes(keeper)) continue;
      dismiss();
      warnings.delete(keeper);
    }
  }

  function offerWayBack(): void {
    const kept = left?.kept;
    const isTransient = ctx.map.world.transient;
    const isFailing = left?.failing;
    left = undefined;
    dismissOffer?.();
    // A trial and a replay that is being watched have their own ways back.
    if (!ctx.canvas || ctx.map.world.trialOf || ctx.recordings.playback) return;
    const back = kept ? [action('Go back', () => saves.open(kept.id))] : [];
    if (ctx.map.world.online) return;
    if (isTransient) {
      const text = 'This world is only being looked at, and is not saved.';
      dismissOffer = ctx.notify({ text, actions: [...back, action('Keep it', saves.save)] });
    } else if (kept && !isFailing) {
      dismissOffer = ctx.notify({ text: `"${kept.name}" is kept in your worlds.`, actions: back });
      const timer = setTimeout(dismissOffer, OFFER_MS);
      ctx.onDispose(() => clearTimeout(timer));
    }
  }

  function offerToKeep(keeper: Keeper): void {
    const text = 'The world that you left was only being looked at, so your changes to it are not saved.';
    ctx.notify({ text, actions: [action('Keep it', () => saver.keepAfterAll(keeper))] });
  }

  saver.failed.add(ctx, warn);
  saver.changed.add(ctx, withdrawWarnings);
  saver.left.add(ctx, (keeper) => {
    left = keeper;
    if (keeper.hasUnkeptChanges) offerToKeep(keeper);
  });
  ctx.map.onBegin(offerWayBack);
  saver.copied.add(ctx, ({ name }) => ctx.notify(`Another tab has that world, so this one is kept as "${name}".`));
}
