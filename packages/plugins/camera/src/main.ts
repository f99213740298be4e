import {
  Focus,
  type Marker,
  Pose,
  Registry,
  Transform,
  type Vec3,
  add,
  arg,
  clamp,
  defineMain,
  length,
  viewAxes,
} from '@gable/core';
import { HIGHEST_PITCH, type Orbit, aboveFloor, eyeOf, gazePitch, terrainBoom } from './boom.ts';
import { clearance } from './clearance.ts';
import contract, { type Camera } from './contract.ts';
import { addControls } from './controls.ts';
import { lockPointer } from './pointer-lock.tsx';

const DEGREE = Math.PI / 180;
const QUARTER = Math.PI / 2;
const ISOMETRIC_PITCH = -Math.atan(Math.SQRT1_2);
/** An orthographic picture is the same from any distance. This one clears hills, and leaves the cursor its reach. */
const ISOMETRIC_DISTANCE = 120;
/** Sets the near plane close enough to stand against a wall, and keeps the sharpest shadows round the player. */
const FIRST_PERSON_FOCUS = 4;
/** Cells, far below a pixel. */
const AT_REST = 1e-5;
/** From a body's middle to its eyes and to where a following camera looks, as shares of its height. */
const EYES = 0.4;
const CHEST = 0.25;
/** A Focus can be a mere point. The camera then keeps its distance as from something this many cells tall. */
const LEAST_HEIGHT = 0.5;
/** A spawn point is on the ground. A camera that circles it at a flatter pitch than this sees little but the ground. */
const FLATTEST_AT_SPAWN = -15 * DEGREE;

export default defineMain(contract, (ctx) => {
  const { options, input, view } = ctx;
  const { turning, panning, left, right, look, stick, rise, sink, zoomIn, zoomOut } = addControls(ctx);
  const isometric = () => options.view === 'isometric' && !view.firstPerson;
  const lock = lockPointer(ctx);
  const clearBehind = clearance(ctx);
  const boom = terrainBoom(ctx);
  const poses = ctx.store(Pose);
  const focuses = ctx.store(Focus);
  const transforms = ctx.store(Transform);

  const roaming = new Registry<{ how: 'orbit' | 'fly' }>();
  const openers = new Registry<object>();
  const configured = () => ({ yaw: options.yaw * DEGREE, pitch: options.pitch * DEGREE, distance: options.distance });
  const wanted = configured();
  const shown = configured();
  let last = configured();
  let target: Vec3 = [0, 0, 0];
  let followed = 0;
  let followedHeight = 0;
  let jumps = 0;
  /** How far back the walls let it be. */
  let room = Infinity;
  /** The next frame does not ease. */
  let cut = true;
  /** Counts the jumps of the camera and of whom it follows. */
  let serial = 0;
  /** A map has been opened, and the camera has yet to go to its spawn point. */
  let opened = false;

  ctx.onOptions(() => {
    for (const key of ['yaw', 'pitch', 'distance'] as const)
      if (configured()[key] !== last[key]) wanted[key] = configured()[key];
    last = configured();
  });
  function turnIsometric(by: number): void {
    if (isometric()) wanted.yaw += by;
  }
  left.onPress(() => turnIsometric(-QUARTER));
  right.onPress(() => turnIsometric(QUARTER));

  const place: Camera['place'] = ({ target: at = target, ...rest }) => {
    target = at;
    Object.assign(wanted, rest);
    cut = true;
  };
  ctx.provide((user) => ({
    get target() {
      return target;
    },
    roam: (how) => roaming.add(user, { how }),
    place(where) {
      // A target that is given on purpose stands, even if the map's spawn point turns up later.
      if (where.target) opened = false;
      place(where);
    },
    openRoofs: () => openers.add(user, {}),
    lockPointer: lock.take,
  }));

  function follow(entity: number, ease: number): void {
    const index = ctx.entities.indexOf(entity);
    const height = focuses.height[index]! * (view.firstPerson ? EYES : CHEST);
    const head: Vec3 = [poses.x[index]!, poses.y[index]! + height, poses.z[index]!];
    // One who crouches gets a new body, and that is no teleport.
    const wasResized = focuses.height[index] !== followedHeight;
    const same = entity === followed && (transforms.jumps[index] === jumps || wasResized);
    if (!same || cut) serial++;
    followed = entity;
    followedHeight = focuses.height[index]!;
    jumps = transforms.jumps[index]!;
    target = add(target, add(head, target, -1), same ? ease : 1);
    // The eyes ease only upwards, over steps. Any other lag would leave them in a wall or a ceiling.
    if (view.firstPerson) target = [head[0], Math.min(head[1], target[1]), head[2]];
  }

  function steer(dt: number, upwards: number): void {
    const perPixel = options.sensitivity * DEGREE * (lock.isHeld() ? 0.5 : turning.value);
    const perSecond = options.stickSpeed * DEGREE * dt;
    wanted.yaw -= input.motion.x * perPixel + look.x * Math.abs(look.x) * perSecond;
    wanted.pitch +=
      (look.y * Math.abs(look.y) * perSecond * 0.6 - input.motion.y * perPixel) * (options.invertY ? -1 : 1);
    if (!isometric()) wanted.yaw += (right.value - left.value) * dt * 2.2;
    wanted.pitch = clamp(wanted.pitch, -89 * DEGREE, upwards);
    const notches = view.firstPerson ? 0 : input.motion.wheel + (zoomOut.value - zoomIn.value) * dt * 8;
    wanted.distance = clamp(wanted.distance * 1.15 ** notches, options.minDistance, options.maxDistance);
  }

  function roam(dt: number, flying: boolean): void {
    const { forward, right: side, up } = viewAxes(flying ? shown : { yaw: shown.yaw, pitch: 0 });
    const pace = Math.max(12, shown.distance) * dt;
    target = add(
      add(add(target, forward, stick.y * pace), side, stick.x * pace),
      [0, 1, 0],
      (rise.value - sink.value) * pace * 0.7,
    );
    const perPixel = (shown.distance * options.fov * DEGREE) / (ctx.canvas?.clientHeight ?? 1);
    if (panning.value)
      target = add(
        add(target, side, -input.motion.x * perPixel),
        flying ? up : viewAxes(shown).up,
        input.motion.y * perPixel,
      );
  }

  const easingOver = (seconds: number, dt: number) => (cut || seconds === 0 ? 1 : 1 - Math.exp(-dt / seconds));

  /** Where the eye goes, given what is in its way. `subject` is whom it follows in perspective, if anybody. */
  function avoid(subject: number | undefined, dt: number): Orbit {
    const { avoidWalls, avoidTerrain } = options;
    if (subject === undefined || avoidWalls || !avoidTerrain) boom.rest();
    if (subject === undefined || !avoidWalls) room = Infinity;
    if (subject === undefined || !(avoidWalls || avoidTerrain)) {
      if (ctx.ports.watch.value) ctx.ports.watch.set(null);
      return shown;
    }
    const height = Math.max(LEAST_HEIGHT, focuses.height[ctx.entities.indexOf(subject)]!);
    const orbit = avoidTerrain ? aboveFloor(shown, height) : shown;
    if (!avoidWalls) return boom.swing({ target, serial, height, opened: openers.items.length > 0 }, orbit, dt);
    const clear = clearBehind(target, viewAxes(orbit).forward, orbit.distance);
    // It ducks in at once, so that no frame is taken from inside a wall, and backs out gently.
    room = clear < room || room === Infinity ? clear : room + (clear - room) * easingOver(0.25, dt);
    return { ...orbit, distance: room };
  }

  ctx.system('input', ({ dt }) => {
    const easing = (seconds: number) => easingOver(seconds, dt);
    const focus = roaming.items.length === 0 ? ctx.focus() : undefined;
    const subject = focus !== undefined && poses.has(focus) ? focus : undefined;
    const firstPerson = options.firstPerson && subject !== undefined;
    if (firstPerson !== view.firstPerson && !cut) wanted.pitch = firstPerson ? 0 : options.pitch * DEGREE;
    view.firstPerson = firstPerson;
    const flying = roaming.items.at(-1)?.how === 'fly' && !isometric();
    const eye = flying ? add(target, viewAxes(shown).forward, -shown.distance) : undefined;
    const upwardsWhenOrbiting =
      options.avoidWalls || (options.avoidTerrain && subject !== undefined) ? HIGHEST_PITCH : 20 * DEGREE;
    steer(dt, flying || firstPerson ? 89 * DEGREE : upwardsWhenOrbiting);

    const diagonal = (Math.floor(wanted.yaw / QUARTER) + 0.5) * QUARTER;
    const freeTurnLag = firstPerson ? 0 : 0.025;
    const turn = easing(isometric() ? 0.08 : freeTurnLag);
    shown.yaw += ((isometric() ? diagonal : wanted.yaw) - shown.yaw) * turn;
    shown.pitch += ((isometric() ? ISOMETRIC_PITCH : wanted.pitch) - shown.pitch) * turn;
    const { forward } = viewAxes(shown);
    // Flying turns about the eye, and orbiting about the target.
    if (eye && !cut) target = add(eye, forward, shown.distance);
    shown.distance += (wanted.distance - shown.distance) * easing(0.08);
    if (subject === undefined) roam(dt, flying);
    else follow(subject, easing(firstPerson ? 0.05 : options.lag));
    const orbit = avoid(firstPerson || isometric() ? undefined : subject, dt);
    view.fov = (firstPerson ? options.firstPersonFov : options.fov) * DEGREE;
    view.yaw = shown.yaw;
    view.pitch = gazePitch(shown.pitch, orbit.pitch, view.fov);
    view.orthographicHeight = isometric() ? 2 * shown.distance * Math.tan(view.fov / 2) : 0;
    if (firstPerson) view.focusDistance = FIRST_PERSON_FOCUS;
    else if (isometric()) view.focusDistance = ISOMETRIC_DISTANCE;
    else view.focusDistance = orbit.distance;
    const position = firstPerson ? target : eyeOf(target, { ...orbit, distance: view.focusDistance });
    // Easing never quite ends. A camera that is still lets everything that depends on it rest.
    if (cut || !(length(add(position, view.position, -1)) < AT_REST)) view.position = position;
    cut = false;
  });

  ctx.onDispose(() => {
    view.firstPerson = false;
  });

  /** Markers that have been searched in vain, which need not be searched in every frame. */
  let withoutSpawn: readonly Marker[] | undefined;
  ctx.map.onOpen(({ rejoined }) => {
    if (!rejoined) opened = true;
  });
  ctx.system('receive', () => {
    const { markers } = ctx.map;
    if (!opened || markers === withoutSpawn) return;
    const spawn = markers.find(({ kind }) => kind === 'spawn');
    if (!spawn) {
      withoutSpawn = markers;
      return;
    }
    // The view must not jump when a designer puts down a map's first spawn point. A generator's comes by itself.
    const isDesigners = roaming.items.length > 0 && ctx.map.world.changes > 0 && !ctx.map.snapshot().generator;
    opened = false;
    if (isDesigners) return;
    const isTooFlat = roaming.items.length > 0 && wanted.pitch > FLATTEST_AT_SPAWN;
    const pitch = isTooFlat ? Math.min(configured().pitch, FLATTEST_AT_SPAWN) : wanted.pitch;
    place({ target: spawn.position, pitch });
  });

  ctx.command('camera', {
    help: 'Places the camera, in degrees and cells. A negative pitch looks down. It looks at X Y Z if it follows nobody.',
    args: [
      arg.number('YAW'),
      arg.number('PITCH', { min: -89, max: 89 }),
      arg.number('DISTANCE', { min: 0.5, max: 1000 }),
      arg.optional(arg.vector('X Y Z')),
    ],
    run: (yaw, pitch, distance, at) =>
      place({ yaw: yaw * DEGREE, pitch: pitch * DEGREE, distance, target: at ?? target }),
  });
});
