import { type Ray, type Vec3, add, cross, normalize, vec } from './math.ts';

/**
 * `ctx.view`: where the picture is taken from. A camera plugin writes it, and drawing, picking and steering read it.
 */
export interface View {
  /** Where the camera is, in cells. */
  position: Vec3;
  /** Radians about Y. At 0 the view looks along -Z, and it turns left as this grows. */
  yaw: number;
  /** Radians above the horizon. It is negative when the camera looks down. */
  pitch: number;
  /** The vertical field of view in radians. */
  fov: number;
  /** Above 0, the view is orthographic and shows this many cells from top to bottom. */
  orthographicHeight: number;
  /** The distance in cells from the camera to what it looks at. Shadows are sharpest around there. */
  focusDistance: number;
  /** Width over height. The renderer keeps it current. */
  aspect: number;
  /** The picture is taken from the focus entity's eyes: it is not drawn, nothing is cut away, and it aims with the middle. */
  firstPerson?: boolean;
}

export const defaultView = (): View => ({
  position: [18, 22, 24],
  yaw: 0.64,
  pitch: -0.6,
  fov: 0.87,
  orthographicHeight: 0,
  focusDistance: 36,
  aspect: 16 / 9,
  firstPerson: false,
});

/** Gives the unit vectors that point `forward`, `right` and `up` for a camera with this yaw and pitch. */
export function viewAxes({ yaw, pitch }: Pick<View, 'yaw' | 'pitch'>): { forward: Vec3; right: Vec3; up: Vec3 } {
  const level = Math.cos(pitch);
  const forward: Vec3 = [-Math.sin(yaw) * level, Math.sin(pitch), -Math.cos(yaw) * level];
  const right: Vec3 = [Math.cos(yaw), 0, -Math.sin(yaw)];
  return { forward, right, up: cross(right, forward) };
}

/** The six ways to step through the grid as the player sees it, for tools that move something with the arrow keys. */
export const ARROWS = /* @__PURE__ */ (
  [
    ['left', 'ArrowLeft', 'right', -1],
    ['right', 'ArrowRight', 'right', 1],
    ['away', 'ArrowUp', 'forward', 1],
    ['nearer', 'ArrowDown', 'forward', -1],
    ['up', 'Shift+ArrowUp', 'up', 1],
    ['down', 'Shift+ArrowDown', 'up', -1],
  ] as const
).map(
  ([name, binding, way, sign]): {
    /** It is `left`, `right`, `away`, `nearer`, `up` or `down`. */
    name: string;
    /** The key for it, such as `ArrowLeft` or `Shift+ArrowUp`. */
    binding: string;
    /** Gives a step of one cell, along the axis of the world that is nearest to this way in the view. */
    step(view: Pick<View, 'yaw'>): Vec3;
  } => ({
    name,
    binding,
    step({ yaw }) {
      // The isometric view lies exactly between two axes, and must always choose the same.
      const axes = viewAxes({ yaw: (Math.round(yaw / (Math.PI / 2) - 0.01) * Math.PI) / 2, pitch: 0 });
      return vec((axis) => Math.round(axes[way][axis] * sign) + 0);
    },
  }),
);

/**
 * Gives the ray through a point of the picture. `x` runs from -1 at the left to 1, and `y` from -1 at the bottom to 1.
 */
export function rayThrough(view: View, x: number, y: number): Ray {
  const { forward, right, up } = viewAxes(view);
  const shifted = (base: Vec3, half: number) => add(add(base, right, x * half * view.aspect), up, y * half);
  return view.orthographicHeight > 0
    ? { origin: shifted(view.position, view.orthographicHeight / 2), direction: forward }
    : { origin: view.position, direction: normalize(shifted(forward, Math.tan(view.fov / 2))) };
}

/**
 * Gives where a point of the world appears, as `x` and `y` in the coordinates of {@link rayThrough}. `depth` is its
 * distance in front of the camera in cells, and is negative behind it.
 */
export function project(view: View, point: Vec3): { x: number; y: number; depth: number } {
  const { forward, right, up } = viewAxes(view);
  const [dx, dy, dz] = add(point, view.position, -1);
  const along = (axis: Vec3) => dx * axis[0] + dy * axis[1] + dz * axis[2];
  const depth = along(forward);
  const half = view.orthographicHeight > 0 ? view.orthographicHeight / 2 : depth * Math.tan(view.fov / 2);
  return { x: along(right) / half / view.aspect, y: along(up) / half, depth };
}
