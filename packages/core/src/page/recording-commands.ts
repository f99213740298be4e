import { arg } from '../console/args.ts';
import type { MainContext } from './context.ts';
import type { RecordingShelf } from './recordings.ts';

const DEFAULT_FILE = 'play.gablerec';

export function addRecordingCommands(ctx: MainContext, shelf: RecordingShelf): void {
  async function stop(name = DEFAULT_FILE) {
    const { hashes } = await shelf.stopAndSave(name);
    return { ticks: hashes.length, hash: hashes.at(-1) ?? null };
  }
  const actions = { start: shelf.start, stop, save: shelf.save, watch: shelf.watch, return: shelf.leave };

  ctx.command('record', {
    help:
      `"start" begins to record play, and "stop" saves it as FILE, by default ${DEFAULT_FILE}. ` +
      '"save" writes a recording that is only in memory, and "watch" sets the game aside to play one. ' +
      'Both take the newest by default. "return" brings the game back.',
    args: [arg.choice('The action', ['start', 'stop', 'save', 'watch', 'return']), arg.optional(arg.text('FILE'))],
    run: (action, name): Promise<unknown> => actions[action](name),
    say(answer, action, name) {
      if (action === 'start') return 'Recording. "record stop FILE" ends it.';
      if (action === 'watch') return `Playing ${shelf.playback?.name}. "record return" brings the game back.`;
      if (action === 'return') return 'The game is back as it was.';
      const saved = answer as { ticks: number; name?: string };
      return `Saved ${saved.ticks} ticks as ${saved.name ?? name ?? DEFAULT_FILE}. "record watch" plays it.`;
    },
  });
  ctx.command('replay', {
    help:
      'Plays a recording in place of the world, at full speed and at most BATCH ticks an exchange, ' +
      'and says where it first differs. By default it takes the newest, and BATCH is 60.',
    args: [arg.optional(arg.text('FILE')), arg.optional(arg.integer('BATCH', { min: 1, max: 1000 }))],
    run: (name, batch = 60) => shelf.replay(name, batch),
  });
}
