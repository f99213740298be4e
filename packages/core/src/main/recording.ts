import { GableError, messageOf } from '../errors.ts';
import { type Recording, readRecording, writeRecording } from '../exchange/recording-file.ts';
import type { Message } from '../exchange/protocol.ts';
import { arg } from './args.ts';
import type { MainContext } from './context.ts';
import type { Engine } from './engine.ts';

export interface ReplayResult {
  readonly ticks: number;
  /** The first tick whose state is not the recorded one, or `null`. */
  readonly differsAt: number | null;
  /** Of the state after the last tick that ran. */
  readonly hash: number | null;
}

const UNKNOWN_BUILD = { id: 'unknown', rapier: 'default' };

export function addRecordingCommands(ctx: MainContext, engine: Engine): void {
  let stop: (() => Recording) | undefined;
  ctx.command('record', {
    help: 'Starts recording play, or stops and saves the recording.',
    args: [arg.choice('The action', ['start', 'stop']), arg.optional(arg.text('FILE'))],
    async run(action, name = 'play.gablerec') {
      await ctx.clock.settle();
      if (action === 'start') {
        stop = record(engine);
        return ctx.clock.settle();
      }
      if (!stop) throw new GableError('Nothing is being recorded. Begin with "record start".');
      const recording = stop();
      // Kept until the file is written, so that a failed save can be tried again.
      stop = () => recording;
      await ctx.files.write(name, writeRecording(recording));
      stop = undefined;
      return { ticks: recording.hashes.length, hash: recording.hashes.at(-1) ?? null };
    },
  });
  ctx.command('replay', {
    help: 'Plays a recording, at most BATCH ticks an exchange, and says where it first differs.',
    args: [arg.text('FILE'), arg.optional(arg.integer('BATCH', { min: 1, max: 1000 }))],
    async run(name, batch = 60) {
      if (engine.tap) throw new GableError('A recording is being made. End it first with "record stop FILE".');
      const bytes = await ctx.files.read(name);
      try {
        return await replay(engine, playable(engine, readRecording(bytes)), batch);
      } catch (error) {
        throw new GableError(`Cannot replay "${name}". ${messageOf(error)}`);
      }
    },
  });
}

/** Restarts the world from its checkpoint, so that play and replay begin from the very same state. */
function record(engine: Engine): () => Recording {
  const start = engine.worlds.startFrom(engine.worlds.snapshot(true));
  const inputs: [number, Message[]][] = [];
  const hashes: number[] = [];
  let begun = false;
  const end = () => {
    if (engine.tap === tap) engine.tap = undefined;
    engine.driver.hashing = false;
    return { build: engine.options.build ?? UNKNOWN_BUILD, start, inputs, hashes };
  };
  const tap: Engine['tap'] = (batch, reply) => {
    if (begun && batch.start) {
      engine.notify({ text: 'The recording ends here, where the world was replaced. "record stop FILE" saves it.' });
      return void end();
    }
    begun ||= batch.start === start;
    if (!begun) return;
    if (batch.messages.length > 0) inputs.push([hashes.length, [...batch.messages]]);
    hashes.push(...(reply.hashes ?? []));
  };
  engine.tap = tap;
  engine.driver.hashing = true;
  engine.worlds.restart(start);
  return end;
}

function playable(engine: Engine, recording: Recording): Recording {
  const build = engine.options.build ?? UNKNOWN_BUILD;
  if (recording.build.rapier !== build.rapier) {
    throw new GableError(
      `It needs the "${recording.build.rapier}" flavour of Rapier, and this build has "${build.rapier}".`,
    );
  }
  const missing = recording.start.active.filter((id) => !engine.host.has(id));
  if (missing.length > 0) throw new GableError(`It needs plugins that this build lacks: ${missing.join(', ')}.`);
  engine.worlds.playable('its map', recording.start.map);
  if (recording.build.id !== build.id) {
    engine.notify({ level: 'warning', text: 'The recording was made by another build, so it may play differently.' });
  }
  return recording;
}

async function replay(engine: Engine, { start, inputs, hashes }: Recording, batch: number): Promise<ReplayResult> {
  const { driver, link, worlds, profile } = engine;
  const seen: number[] = [];
  await driver.settle();
  await driver.exclusively(async () => {
    engine.muted = true;
    engine.tap = (_, reply) => seen.push(...(reply.hashes ?? []));
    try {
      worlds.restart({ ...start, jobBudget: profile.budgets.jobs });
      await driver.exchange({ ticks: 0, finishJobs: true });
      profile.reset();
      for (let next = 0; seen.length < hashes.length;) {
        for (; inputs[next]?.[0] === seen.length; next++) {
          // No request is waiting for these answers.
          for (const message of inputs[next]![1])
            link.post(message.kind === 'request' ? { ...message, id: 0 } : message);
          if (inputs[next + 1]?.[0] === seen.length) await driver.exchange({ ticks: 0 });
        }
        const until = Math.min(inputs[next]?.[0] ?? Infinity, hashes.length, seen.length + batch);
        await driver.exchange({ ticks: until - seen.length, hash: true, finishJobs: true });
      }
    } finally {
      engine.muted = false;
      engine.tap = undefined;
    }
  });
  // The worker ran with the recording's options and switches; it goes on from here with this game's.
  engine.settings.open(start.map.options);
  worlds.restart(worlds.startFrom(worlds.snapshot(true)));
  const index = hashes.findIndex((hash, tick) => hash !== seen[tick]);
  return { ticks: seen.length, differsAt: index < 0 ? null : start.map.tick + index + 1, hash: seen.at(-1) ?? null };
}
