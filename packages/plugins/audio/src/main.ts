import { type Owner, Pose, type Vec3, add, arg, defineMain, deviceOf, length, messageOf } from '@gable/core';
import { checkPlay } from './check.ts';
import contract, { type Audio, type PlayOptions } from './contract.ts';
import { GLIDE, Voice } from './voice.ts';

/** A sound whose file takes longer than this to come has missed its moment. */
const LATEST_START_MS = 1000;
/** Within this many cells a sound is at its loudest, and it leaves the middle only gradually. */
const NEAR = 2;
/** No sound is panned farther than this, so that the other ear still hears a little. */
const WIDEST_PAN = 0.9;
/** If this many presses on a pad have not started the sound, the browser does not count them as gestures. */
const PRESSES_BEFORE_HINT = 5;

export default defineMain(contract, (ctx) => {
  const { options, view } = ctx;
  const poses = ctx.store(Pose);
  const voices = new Set<Voice>();
  const buffers = new Map<string, Promise<AudioBuffer | undefined>>();
  const supported = ctx.canvas !== undefined && typeof AudioContext !== 'undefined';
  let graph: { context: AudioContext; master: GainNode; music: GainNode } | undefined;

  /** Whether the browser is holding the sound back until the player clicks or presses a key. */
  const isForbidden = () => graph?.context.state === 'suspended' && navigator.userActivation?.hasBeenActive === false;

  /** Sounds are large, and would slow the download that play waits for. */
  const mayFetch = ctx.downloaded.then(
    () => true,
    () => false,
  );

  async function decode(source: string): Promise<AudioBuffer | undefined> {
    if (!(await mayFetch)) return undefined;
    try {
      const file = await ctx.files.read(source);
      // Decoding takes the buffer away, so it gets a copy.
      const bytes = file.slice().buffer;
      // An offline context needs no gesture, and its buffers play in any other.
      return await new OfflineAudioContext(1, 1, 44_100).decodeAudioData(bytes);
    } catch (error) {
      ctx.notify({ level: 'warning', text: `The sound "${source}" is left out. ${messageOf(error)}` });
      return undefined;
    }
  }

  function bufferOf(source: string): Promise<AudioBuffer | undefined> {
    if (!buffers.has(source)) buffers.set(source, decode(source));
    return buffers.get(source)!;
  }

  function pointOf(at: Vec3 | number | undefined): Vec3 | undefined {
    if (typeof at !== 'number') return at;
    if (!poses.has(at)) return undefined;
    const index = ctx.entities.indexOf(at);
    return [poses.x[index]!, poses.y[index]!, poses.z[index]!];
  }

  /** The ears are at the player, so that zooming changes nothing, and face as the camera does, so that left is left. */
  const findEars = (): Vec3 => pointOf(ctx.focus()) ?? view.position;

  function place(voice: Voice, ears: Vec3): void {
    const { at, range, loop } = voice.options;
    if (at === undefined) {
      voice.place(1, 0);
      return;
    }
    const point = pointOf(at);
    if (!point) {
      // Its entity is gone. A short sound plays out where it last was.
      if (loop) voice.stop();
      return;
    }
    const offset = add(point, ears, -1);
    const distance = length(offset);
    const faded = Math.max(0, distance - NEAR) / Math.max(0.1, range - NEAR);
    const share = Math.max(0, 1 - faded) ** 2;
    const toRight = offset[0] * Math.cos(view.yaw) - offset[2] * Math.sin(view.yaw);
    voice.place(share, (WIDEST_PAN * toRight) / Math.max(distance, NEAR * 2));
  }

  async function begin(voice: Voice): Promise<void> {
    const asked = performance.now();
    const buffer = await bufferOf(voice.source);
    const late = !voice.options.loop && performance.now() - asked > LATEST_START_MS;
    if (!buffer || late) {
      voice.stop();
      return;
    }
    place(voice, findEars());
    if (voice.playing) voice.start(buffer, voice.options.music ? graph!.music : graph!.master);
  }

  function play(owner: Owner, source: string, given?: PlayOptions): Voice {
    const voice = new Voice(source, checkPlay(source, given));
    // Nothing ends while the context is suspended, and all that had piled up would sound at once.
    const suspended = !graph || document.hidden || isForbidden();
    if (!supported || (suspended && !voice.options.loop)) {
      voice.playing = false;
      return voice;
    }
    if (voices.size >= options.voices) {
      const oldest = [...voices].find((other) => !other.options.loop);
      oldest?.stop();
    }
    voices.add(voice);
    voice.ended = owner.onDispose(() => {
      voices.delete(voice);
      voice.stop();
    });
    if (graph) void begin(voice);
    return voice;
  }

  ctx.provide((user): Audio => ({
    play: (source, given) => play(user, source, given),
    async load(...sources) {
      if (supported) await Promise.all(sources.map(bufferOf));
    },
    get graph() {
      return graph;
    },
  }));
  ctx.ports.play.on(({ source, options: given }) => play(ctx, source, given));
  ctx.command('sound', {
    help: 'Plays a sound file, perhaps at a point.',
    args: [arg.text('FILE'), arg.optional(arg.vector('X Y Z'))],
    run(source, at) {
      play(ctx, source, { at });
    },
  });
  ctx.input
    .button('audio.mute', { label: 'Mute' })
    .onPress(() => ctx.plugins.setOptions(ctx.id, { muted: !options.muted }));
  if (!supported) return;

  const masterVolume = () => (options.muted ? 0 : options.volume);
  ctx.onOptions(() => {
    graph?.master.gain.setTargetAtTime(masterVolume(), graph.context.currentTime, GLIDE);
    graph?.music.gain.setTargetAtTime(options.musicVolume, graph.context.currentTime, GLIDE);
  });

  /** Makes the graph, or asks the browser again to run it. */
  function wake(): void {
    if (graph) {
      if (graph.context.state !== 'running') graph.context.resume().catch(() => {});
      return;
    }
    const context = new AudioContext();
    const master = new GainNode(context, { gain: masterVolume() });
    const music = new GainNode(context, { gain: options.musicVolume });
    music.connect(master).connect(context.destination);
    graph = { context, master, music };
    for (const voice of voices) void begin(voice);
  }

  /** A browser allows sound only after a gesture. */
  function unlock(): void {
    if (navigator.userActivation?.hasBeenActive !== false) wake();
  }

  /** A pad sends the page no events. Some browsers count its buttons as a gesture, and in the rest the player is told. */
  let padPresses = 0;
  ctx.input.onControl((control, down) => {
    if (!down || deviceOf(control) !== 'pad') return;
    padPresses++;
    const isMissed = isForbidden() && !options.muted;
    if (isMissed && padPresses === PRESSES_BEFORE_HINT) ctx.notify('For sound, click once or press any key.');
    wake();
  });

  function followVisibility(): void {
    if (document.hidden) graph?.context.suspend().catch(() => {});
    else graph?.context.resume().catch(() => {});
  }

  const ending = new AbortController();
  const listening = { capture: true, signal: ending.signal };
  for (const type of ['pointerdown', 'pointerup', 'keydown', 'gamepadconnected'])
    window.addEventListener(type, ctx.guard('unlock', unlock), listening);
  document.addEventListener('visibilitychange', followVisibility, listening);
  ctx.onDispose(() => {
    ending.abort();
    for (const voice of voices) voice.stop();
    graph?.context.close().catch(() => {});
  });

  ctx.system('update', () => {
    if (!graph || voices.size === 0) return;
    const ears = findEars();
    for (const voice of voices) place(voice, ears);
  });
});
