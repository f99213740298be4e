import { type Owner, Pose, type Vec3, arg, defineMain, messageOf } from '@gable/core';
import { checkPlay } from './check.ts';
import contract, { type Audio, type PlayOptions } from './contract.ts';
import { GLIDE, Voice } from './voice.ts';

/** A sound whose file takes longer than this to come has missed its moment. */
const LATEST_START_MS = 1000;
/** Within this many cells a sound is at its loudest, and it leaves the middle only gradually. */
const NEAR = 2;

export default defineMain(contract, (ctx) => {
  const { options, view } = ctx;
  const poses = ctx.store(Pose);
  const voices = new Set<Voice>();
  const buffers = new Map<string, Promise<AudioBuffer | undefined>>();
  const supported = ctx.canvas !== undefined && typeof AudioContext !== 'undefined';
  let graph: { context: AudioContext; master: GainNode; music: GainNode } | undefined;

  async function decode(source: string): Promise<AudioBuffer | undefined> {
    try {
      const bytes = (await ctx.files.read(source)).slice().buffer;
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
    const index = poses.has(at) ? ctx.entities.indexOf(at) : -1;
    return index < 0 ? undefined : [poses.x[index]!, poses.y[index]!, poses.z[index]!];
  }

  /** The ears are at the player, so that zooming changes nothing, and face as the camera does, so that left is left. */
  function place(voice: Voice, ears = pointOf(ctx.focus()) ?? view.position): void {
    const { at, range, loop } = voice.options;
    if (at === undefined) return voice.place(1, 0);
    const point = pointOf(at);
    if (!point) return void (loop && voice.stop());
    const [x, y, z] = [point[0] - ears[0], point[1] - ears[1], point[2] - ears[2]];
    const distance = Math.sqrt(x * x + y * y + z * z);
    const share = Math.max(0, 1 - Math.max(0, distance - NEAR) / Math.max(0.1, range - NEAR)) ** 2;
    voice.place(share, (0.9 * (x * Math.cos(view.yaw) - z * Math.sin(view.yaw))) / Math.max(distance, NEAR * 2));
  }

  async function begin(voice: Voice): Promise<void> {
    const asked = performance.now();
    const buffer = await bufferOf(voice.source);
    if (!buffer || (!voice.options.loop && performance.now() - asked > LATEST_START_MS)) return voice.stop();
    place(voice);
    if (voice.playing) voice.start(buffer, voice.options.music ? graph!.music : graph!.master);
  }

  function play(owner: Owner, source: string, given?: PlayOptions): Voice {
    const voice = new Voice(source, checkPlay(source, given));
    // Nothing ends while the context is suspended, and all that had piled up would sound at once.
    if (!supported || (!voice.options.loop && (!graph || document.hidden)))
      return Object.assign(voice, { playing: false });
    if (voices.size >= options.voices) [...voices].find((other) => !other.options.loop)?.stop();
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
    load: async (...sources) => void (supported && (await Promise.all(sources.map(bufferOf)))),
    get graph() {
      return graph;
    },
  }));
  ctx.ports.play.on(({ source, options: given }) => play(ctx, source, given));
  ctx.command('sound', {
    help: 'Plays a sound file, perhaps at a point.',
    args: [arg.text('FILE'), arg.optional(arg.vector('X Y Z'))],
    run: (source, at) => void play(ctx, source, { at }),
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

  function unlock(): void {
    if (graph) return void (graph.context.state !== 'running' && graph.context.resume().catch(() => {}));
    if (navigator.userActivation?.hasBeenActive === false) return;
    const context = new AudioContext();
    const master = new GainNode(context, { gain: masterVolume() });
    const music = new GainNode(context, { gain: options.musicVolume });
    music.connect(master).connect(context.destination);
    graph = { context, master, music };
    for (const voice of voices) void begin(voice);
  }

  const ending = new AbortController();
  const listening = { capture: true, signal: ending.signal };
  for (const type of ['pointerdown', 'pointerup', 'keydown', 'gamepadconnected'])
    window.addEventListener(type, ctx.guard('unlock', unlock), listening);
  document.addEventListener(
    'visibilitychange',
    () => void graph?.context[document.hidden ? 'suspend' : 'resume']().catch(() => {}),
    listening,
  );
  ctx.onDispose(() => {
    ending.abort();
    for (const voice of voices) voice.stop();
    graph?.context.close().catch(() => {});
  });

  ctx.system('update', () => {
    const ears = graph && voices.size > 0 && (pointOf(ctx.focus()) ?? view.position);
    if (ears) for (const voice of voices) place(voice, ears);
  });
});
