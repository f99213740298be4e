import { arg } from '../console/args.ts';
import { GableError, messageOf } from '../errors.ts';
import type { Recordings } from '../supervisor/recordings.ts';
import type { MainContext } from './context.ts';

/** Few players ever record, so the page fetches the file format only when it is needed. */
const fileFormat = () => import('../supervisor/recording-file.ts');

export function addRecordingCommands(ctx: MainContext, recordings: Recordings): void {
  ctx.command('record', {
    help: 'Starts recording play, or stops and saves the recording.',
    args: [arg.choice('The action', ['start', 'stop']), arg.optional(arg.text('FILE'))],
    async run(action, name = 'play.gablerec') {
      if (action === 'start') return recordings.start();
      await ctx.clock.settle();
      const recording = recordings.stop();
      if (!recording) throw new GableError('Nothing is being recorded. Begin with "record start".');
      const { writeRecording } = await fileFormat();
      await ctx.files.write(name, writeRecording(recording));
      recordings.forget();
      return { ticks: recording.hashes.length, hash: recording.hashes.at(-1) ?? null };
    },
  });
  ctx.command('replay', {
    help: 'Plays a recording, at most BATCH ticks an exchange, and says where it first differs.',
    args: [arg.text('FILE'), arg.optional(arg.integer('BATCH', { min: 1, max: 1000 }))],
    async run(name, batch = 60) {
      const bytes = await ctx.files.read(name);
      const { readRecording } = await fileFormat();
      try {
        return await recordings.replay(readRecording(bytes), batch);
      } catch (error) {
        throw new GableError(`Cannot replay "${name}". ${messageOf(error)}`);
      }
    },
  });
}
