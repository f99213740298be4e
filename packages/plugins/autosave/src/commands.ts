import { GableError, arg } from '@gable/core';
import type { Context } from './context.ts';
import type { Saves } from './contract.ts';
import type { Entry, Library } from './library.ts';
import type { Saver } from './saver.ts';
import { KINDS, type Kind, oldIdStart } from './summary.ts';

export function addCommands(ctx: Context, saves: Saves, library: Library, saver: Saver): void {
  /** The kept world, and perhaps the earlier state of it, that a name stands for. */
  async function find(kind: Kind): Promise<[Entry | undefined, serial?: number | undefined]> {
    await ctx.clock.settle();
    // `current` and `previous` count from the last save, so they are chosen before the open world is saved again.
    const before = await library.played();
    const all = await library.list();
    const latest = before.find(({ id }) => id === saves.current?.id) ?? before[0];
    const isUnsaved = latest !== undefined && saver.keeperOf(latest.id)?.isChanged;
    await saver.saveAll();
    const others = (await library.played()).filter(
      ({ id, kind: old }) => id !== saves.current?.id && old !== 'previous',
    );
    switch (kind) {
      case 'current':
        return [latest, isUnsaved ? latest.serial : undefined];
      case 'previous':
        if (latest?.earlier[0]) return [latest, latest.earlier[0].serial];
        if (latest?.id.startsWith(oldIdStart('current'))) return [all.find((entry) => entry.kind === 'previous')];
        return [others.find(({ id }) => id !== latest?.id)];
      case 'replaced':
        return [others[0]];
      case 'unreadable':
        return [all.find((entry) => entry.kind === 'unreadable' || entry.problem !== undefined)];
    }
  }

  ctx.command('autosave', {
    help: 'Saves now, or opens one of the kept saves.',
    args: [arg.optional(arg.choice('The save', KINDS))],
    async run(kind) {
      if (!kind) {
        // A warning says why a save has failed, and offers a download.
        if (ctx.map.world.online) throw new GableError('This world is on a server, which saves it.');
        await saves.save().catch(() => {});
        return;
      }
      const [entry, serial] = await find(kind);
      if (!entry) throw new GableError(`There is no ${kind} autosave.`);
      const { id } = serial === undefined ? entry : await saves.duplicate(entry.id, serial);
      return saves.takeOver(id);
    },
  });
  ctx.command('saves', {
    help: 'Lists the kept worlds, newest first.',
    yields: true,
    async run() {
      const worlds = await saves.list();
      return worlds.map(({ id, name, savedAt, bytes }) => ({
        id,
        name,
        savedAt,
        bytes,
        open: id === saves.current?.id,
      }));
    },
  });
  ctx.command('open-save', {
    help: 'Plays a kept world, by the id that "saves" lists.',
    yields: true,
    args: [arg.text('ID')],
    run: saves.open,
  });
}
