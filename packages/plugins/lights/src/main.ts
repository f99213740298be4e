import { CHUNK, Pose, type Vec3, ZERO, add, cellAt, defineMain, sameVec, scale, vec, viewAxes } from '@gable/core';
import { linear, useRender } from '@gable/render';
import contract, { Light, type Lit, REACH } from './contract.ts';
import { COLOUR, MOST_POINTS } from './shader.ts';
import { ballsInView } from './sight.ts';
import { Volume, wrapped } from './volume.ts';

/** Cells past a chunk's edge before the volume follows, so that pacing along one does not move it to and fro. */
const SLACK = 3;

export default defineMain(contract, (ctx) => {
  ctx.provide(() => ({ store: ctx.store(Light) }));
  const render = useRender(ctx);
  if (!render) return;
  const { view, options, ports } = ctx;
  const poses = ctx.store(Pose);
  const lights = ctx.store(Light);
  const shining = ctx.select(poses, lights);
  let waiting: Lit[] = [];
  let epoch = 0;
  let middle: Vec3 = ZERO;
  /** What the volume holds is of another place or another world. */
  let outdated = false;

  const gpu = render.resource(
    (gl) => {
      epoch++;
      return { gl, volume: new Volume(gl) };
    },
    (_, { volume }) => volume.destroy(),
  );
  ports.lit.on((lit) => waiting.push(lit));
  ctx.map.onOpen(() => {
    outdated = true;
  });
  function emptyVolume(): void {
    const state = gpu();
    state.volume.destroy();
    state.volume = new Volume(state.gl);
    waiting = [];
  }
  // A replay begins and ends with no map being opened. Its worker sends all the light afresh, and so does the game's.
  let wasReplay = false;
  ctx.map.onBegin(() => {
    if (wasReplay || ctx.map.replaying) emptyVolume();
    wasReplay = ctx.map.replaying;
  });

  // The worker has the first frame to mesh before it has light to spread.
  let begun = false;
  ctx.ready
    .then(() => {
      begun = true;
    })
    .catch(() => {});
  let seenFrom: Vec3 | undefined;

  ctx.system('send', () => {
    if (!begun || (seenFrom && sameVec(view.position, seenFrom) && !outdated && ports.watch.value?.epoch === epoch))
      return;
    seenFrom = [...view.position];
    drawnFrom = undefined;
    middle = add(view.position, viewAxes(view).forward, view.focusDistance);
    // A replay's worker watches where the recording says, and would never hear of a new epoch.
    if (ctx.map.replaying) {
      seenFrom = undefined;
      return;
    }
    const old = ports.watch.value;
    const away = (axis: 0 | 1 | 2) => (old ? Math.abs(middle[axis] - (old.chunk[axis] + 0.5) * CHUNK) - CHUNK / 2 : 0);
    const furthest = Math.max(away(0), away(1), away(2));
    if (outdated || furthest > CHUNK) {
      emptyVolume();
      outdated = false;
      epoch++;
    }
    if (old?.epoch !== epoch || furthest > SLACK)
      ports.watch.set({ chunk: vec((axis) => Math.floor(middle[axis] / CHUNK)), epoch });
  });

  const uniforms = {
    lightsColours: null as WebGLTexture | null,
    lightsSky: null as WebGLTexture | null,
    lightsShift: ZERO,
    lightsMiddle: ZERO,
    lightsLevels: new Float32Array(2),
    lightsCount: 0,
    lightsPlaces: new Float32Array(MOST_POINTS * 4),
    lightsTints: new Float32Array(MOST_POINTS * 3),
  };
  const distanceOf = (index: number) =>
    Math.sqrt(
      (poses.x[index]! - middle[0]) ** 2 + (poses.y[index]! - middle[1]) ** 2 + (poses.z[index]! - middle[2]) ** 2,
    ) - lights.range[index]!;
  const nearest: number[] = [];
  let drawnFrom: Vec3 | undefined;
  ctx.onOptions(() => {
    drawnFrom = undefined;
  });
  const tints = new Map<number, Vec3>();

  function gatherPoints(origin: Vec3): void {
    nearest.length = 0;
    for (const index of shining)
      if (lights.strength[index]! > 0 && lights.range[index]! > 0 && distanceOf(index) < REACH[0] * CHUNK)
        nearest.push(index);
    if (nearest.length > MOST_POINTS) {
      nearest.sort((a, b) => distanceOf(a) - distanceOf(b));
      nearest.length = MOST_POINTS;
    }
    if (tints.size > 256) tints.clear();
    uniforms.lightsCount = 0;
    if (nearest.length === 0) return;
    // Every pixel pays for every light that is sent.
    const shows = ballsInView(view);
    for (const index of nearest) {
      const place: Vec3 = [poses.x[index]!, poses.y[index]! + lights.lift[index]!, poses.z[index]!];
      if (shows(add(place, view.position, -1), lights.range[index]!)) addPoint(index, add(place, origin, -1));
    }
  }

  function addPoint(index: number, place: Vec3): void {
    const slot = uniforms.lightsCount;
    const colour = lights.colour[index]!;
    const tint = tints.get(colour) ?? linear(colour);
    tints.set(colour, tint);
    uniforms.lightsCount++;
    uniforms.lightsPlaces.set(place, slot * 4);
    uniforms.lightsPlaces[slot * 4 + 3] = lights.range[index]!;
    uniforms.lightsTints.set(scale(tint, lights.strength[index]! * 1.6), slot * 3);
  }

  render.colour({
    glsl: COLOUR,
    uniforms() {
      const { volume } = gpu();
      const still = drawnFrom && sameVec(view.position, drawnFrom) && uniforms.lightsColours === volume.colours;
      if (still && waiting.length + shining.length + uniforms.lightsCount === 0) return uniforms;
      drawnFrom = [...view.position];
      const origin = cellAt(drawnFrom);
      const chunk = ports.watch.value?.chunk ?? ZERO;
      // What was sent for where the player stood before would land on other cells' texels.
      for (const lit of waiting)
        if (lit.corner.every((part, axis) => Math.abs((part >> 5) - chunk[axis]!) <= REACH[axis]!)) volume.write(lit);
      waiting.length = 0;
      gatherPoints(origin);
      uniforms.lightsColours = volume.colours;
      uniforms.lightsSky = volume.sky;
      uniforms.lightsShift = wrapped(origin);
      uniforms.lightsMiddle = add(middle, origin, -1);
      uniforms.lightsLevels[0] = options.strength;
      uniforms.lightsLevels[1] = options.indoors;
      return uniforms;
    },
  });
});
