import { AXES, type Vec3, regionOf, vec } from '@gable/core';
import type { Gizmos } from '@gable/render';
import type { Listed, Objects } from './objects.ts';
import { type Body, bodyOf, cellsIn, pointIn } from './shapes.ts';

const SELECTED = '#ffe45e';
const HOVERED = '#ffffff';
const USUAL = '#ffb86b';

function drawBody(gizmos: Gizmos, body: Body, colour: string, opacity: number): void {
  for (let corner = 0; corner < 8; corner++) {
    const from = vec((axis) => (corner >> axis) & 1);
    for (const along of AXES) {
      if (from[along] === 1) continue;
      const to = vec((axis) => (axis === along ? 1 : from[axis]));
      gizmos.line(pointIn(body, from), pointIn(body, to), colour, opacity);
    }
  }
}

/** An arrowhead on the floor, at the front. */
function drawFacing(gizmos: Gizmos, body: Body, colour: string): void {
  const tip: Vec3 = [0.5, 0.02, 1.4];
  for (const side of [0.15, 0.85]) gizmos.line(pointIn(body, [side, 0.02, 1]), pointIn(body, tip), colour);
}

/** Outlines the markers. They are fainter while the tool works on voxels. */
export function drawMarkers(gizmos: Gizmos, objects: Objects, hovered: Listed | undefined): void {
  const { selected, inUse } = objects;
  const others = objects.nearby().filter(({ index }) => index !== selected?.index);
  for (const { index, marker, kind } of selected ? [selected, ...others] : others) {
    const isSelected = index === selected?.index;
    const own = kind.colour ?? USUAL;
    const unselected = index === hovered?.index ? HOVERED : own;
    const colour = isSelected ? SELECTED : unselected;
    const body = bodyOf(marker, kind);
    const cells = cellsIn(marker, kind);
    drawBody(gizmos, body, colour, inUse ? 1 : 0.5);
    if (cells && inUse) gizmos.fill(regionOf(cells), own, isSelected ? 0.18 : 0.08);
    if (kind.turns && isSelected) drawFacing(gizmos, body, colour);
  }
}
