import { Appearance, Body, Cell, type Entity, type MainContext, Pose, type Shape, add, viewAxes } from '@gable/core';
import type { Pass, Render } from '@gable/render';
import { BAR, BATCH } from './bar-shader.ts';
import type contract from './contract.ts';
import { Health } from './contract.ts';
import { ownRules } from './rules.ts';

/** The share of a bar by which its pale part shrinks in a second. */
const DRAIN = 0.6;
/** The shaders' kinds of surface. */
const BODY = 1;
const EXEMPT = 2;
/** Cells round an entity's centre and its bar within which all of the bar lies. */
const REACH = 2;

interface Bar {
  /** The share of its points that the entity has. */
  left: number;
  /** Where the pale part ends, which shows what it has just lost. */
  lately: number;
}

function topOf(shape: Shape): number {
  if (shape.type === 'box') return shape.size[1] / 2;
  if (shape.type === 'ball') return shape.radius;
  if (shape.type === 'hull') return Math.max(...shape.points.map((point) => point[1]));
  return shape.height / 2;
}

/** Draws a small bar over each entity that is hurt, other than the player's own. */
export function drawBars(ctx: MainContext<typeof contract>, render: Render): void {
  const { entities, options, view } = ctx;
  const health = ctx.store(Health);
  const poses = ctx.store(Pose);
  const cells = ctx.store(Cell);
  const bodies = ctx.store(Body);
  const appearances = ctx.store(Appearance);
  const changed = ctx.changes(Health);
  const bars = new Map<Entity, Bar>();
  const material = render.material(BAR);
  const healthPlaces = new Float32Array(BATCH * 4);
  const healthShares = new Float32Array(BATCH * 4);

  ctx.system('update', ({ dt }) => {
    const { removed, written } = changed.take();
    for (const { entity } of removed) bars.delete(entity);
    for (const index of written) {
      const entity = entities.idOf(index);
      const left = health.points[index]! / health.max[index]!;
      if (left > 0 && left < 1) bars.set(entity, { left, lately: bars.get(entity)?.lately ?? 1 });
      else bars.delete(entity);
    }
    for (const bar of bars.values()) bar.lately = Math.max(bar.left, bar.lately - DRAIN * dt);
  });

  function centreOf(entity: Entity, index: number): [number, number, number] | undefined {
    if (poses.has(entity)) return [poses.x[index]!, poses.y[index]!, poses.z[index]!];
    return cells.has(entity) ? [cells.x[index]! + 0.5, cells.y[index]! + 0.5, cells.z[index]! + 0.5] : undefined;
  }

  function heightOf(entity: Entity, index: number): number {
    if (bodies.has(entity)) return topOf(bodies.spec[index]!.shape);
    return appearances.has(entity) ? appearances.height[index]! / 2 : 0.5;
  }

  function draw(pass: Pass): void {
    const { forward, right } = viewAxes(view);
    const middle = add(view.position, forward, view.firstPerson ? 0 : view.focusDistance);
    const player = ctx.focus();
    let count = 0;

    function flush(): void {
      if (count > 0 && pass.use(material, { healthPlaces, healthShares, healthRight: right })) {
        pass.gl.drawArrays(pass.gl.TRIANGLES, 0, count * 6);
      }
      count = 0;
    }

    for (const [entity, { left, lately }] of bars) {
      if (entity === player || !health.has(entity)) continue;
      const index = entities.indexOf(entity);
      const { bar = options.bar, barHeight = options.barHeight } = ownRules(health.rules[index]);
      const centre = centreOf(entity, index);
      if (!bar || !centre) continue;
      const [x, y, z] = centre;
      if (Math.hypot(x - middle[0], y - middle[1], z - middle[2]) > options.barDistance) continue;
      const height = barHeight ?? heightOf(entity, index);
      if (!pass.sees(x - REACH, y + height - REACH, z - REACH, x + REACH, y + height + REACH, z + REACH)) continue;
      const isExempt = appearances.has(entity) && appearances.exempt[index] === 1;
      healthPlaces.set([...add(centre, pass.origin, -1), height], count * 4);
      healthShares.set([left, lately, isExempt ? EXEMPT : BODY], count * 4);
      count++;
      if (count === BATCH) flush();
    }
    flush();
  }

  // Bars cast no shadow, so they must not count as moving.
  render.drawStill((pass) => {
    if (pass.kind === 'opaque' && bars.size > 0) draw(pass);
  });
}
