import { Focus, Pose, Registry, Transform, type Vec3, add, arg, clamp, defineMain, scale, viewAxes } from '@gable/core';
import contract, { type Camera } from './contract.ts';

const DEGREE = Math.PI / 180;
const QUARTER = Math.PI / 2;
const ISOMETRIC_PITCH = -Math.atan(Math.SQRT1_2);
/** An orthographic picture is the same from any distance. This one clears hills, and leaves the cursor its reach. */
const ISOMETRIC_DISTANCE = 120;

export default defineMain(contract, (ctx) => {
  const { options, input, view } = ctx;
  const contexts = ['play', 'edit'];
  const turning = input.button('camera.turn', { label: 'Turn the camera', bindings: ['Mouse2'], contexts });
  const panning = input.button('camera.pan', { label: 'Pan', bindings: ['Mouse1'], contexts });
  const left = input.button('camera.left', { label: 'Turn left', bindings: ['KeyQ'] });
  const right = input.button('camera.right', { label: 'Turn right', bindings: ['KeyE'] });
  const stick = input.axis('camera.move', {
    label: 'Move',
    left: ['KeyA'],
    right: ['KeyD'],
    up: ['KeyW'],
    down: ['KeyS'],
    contexts: ['edit'],
  });
  const rise = input.button('camera.rise', { label: 'Rise', bindings: ['KeyE'], contexts: ['edit'] });
  const sink = input.button('camera.sink', { label: 'Sink', bindings: ['KeyQ'], contexts: ['edit'] });
  const isometric = () => options.view === 'isometric';
  input.button('camera.view', { label: 'Isometric view', bindings: ['v'], contexts }).onPress(() => {
    ctx.plugins.setOptions(ctx.id, { view: isometric() ? 'perspective' : 'isometric' });
  });

  const roaming = new Registry<{ how: 'orbit' | 'fly' }>();
  const configured = () => ({ yaw: options.yaw * DEGREE, pitch: options.pitch * DEGREE, distance: options.distance });
  const wanted = configured();
  const shown = configured();
  let last = configured();
  let target: Vec3 = [0, 0, 0];
  let followed = '';
  /** The next frame does not ease. */
  let cut = true;

  ctx.onOptions(() => {
    for (const key of ['yaw', 'pitch', 'distance'] as const)
      if (configured()[key] !== last[key]) wanted[key] = configured()[key];
    last = configured();
  });
  left.onPress(() => isometric() && (wanted.yaw -= QUARTER));
  right.onPress(() => isometric() && (wanted.yaw += QUARTER));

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
    place,
  }));

  function follow(ease: number): boolean {
    const entity = ctx.focus();
    const pose = entity !== undefined && roaming.items.length === 0 && ctx.store(Pose).get(entity);
    if (!pose) return false;
    const now = `${entity} ${ctx.store(Transform).get(entity)?.jumps}`;
    const head: Vec3 = [pose.x, pose.y + ctx.store(Focus).get(entity)!.height * 0.25, pose.z];
    target = add(target, add(head, target, -1), now === followed ? ease : 1);
    followed = now;
    return true;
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

  ctx.system('input', ({ dt }) => {
    const easing = (seconds: number) => (cut || seconds === 0 ? 1 : 1 - Math.exp(-dt / seconds));
    const flying = roaming.items.at(-1)?.how === 'fly' && !isometric();
    const eye = add(target, viewAxes(shown).forward, -shown.distance);
    if (turning.value) {
      wanted.yaw -= input.motion.x * options.sensitivity * DEGREE;
      wanted.pitch -= input.motion.y * options.sensitivity * DEGREE;
    }
    if (!isometric()) wanted.yaw += (right.value - left.value) * dt * 2.2;
    wanted.pitch = clamp(wanted.pitch, -89 * DEGREE, (flying ? 89 : 20) * DEGREE);
    wanted.distance = clamp(wanted.distance * 1.15 ** input.motion.wheel, options.minDistance, options.maxDistance);

    const diagonal = (Math.floor(wanted.yaw / QUARTER) + 0.5) * QUARTER;
    const turn = easing(isometric() ? 0.08 : 0.025);
    shown.yaw += ((isometric() ? diagonal : wanted.yaw) - shown.yaw) * turn;
    shown.pitch += ((isometric() ? ISOMETRIC_PITCH : wanted.pitch) - shown.pitch) * turn;
    const { forward } = viewAxes(shown);
    // Flying turns about the eye, and orbiting about the target.
    if (flying && !cut) target = add(eye, forward, shown.distance);
    shown.distance += (wanted.distance - shown.distance) * easing(0.08);
    if (!follow(easing(options.lag))) roam(dt, flying);
    cut = false;

    view.yaw = shown.yaw;
    view.pitch = shown.pitch;
    view.fov = options.fov * DEGREE;
    view.orthographicHeight = isometric() ? 2 * shown.distance * Math.tan(view.fov / 2) : 0;
    view.focusDistance = isometric() ? ISOMETRIC_DISTANCE : shown.distance;
    view.position = add(target, scale(forward, -view.focusDistance));
  });

  let opened = false;
  ctx.map.onOpen(() => (opened = true));
  ctx.system('receive', () => {
    const spawn = opened && ctx.map.markers.find(({ kind }) => kind === 'spawn');
    if (!spawn) return;
    place({ target: spawn.position });
    opened = false;
  });

  ctx.command('camera', {
    help: 'Sets the camera in degrees and cells, and what it looks at when it follows nobody.',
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
