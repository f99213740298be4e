import { type MainContext, type Owner, boxBetween, contains, regionOf } from '@gable/core';
import type { Editor } from '@gable/plugin-editor';
import type { Gizmos } from '@gable/render';
import type contract from './contract.ts';
import { type Region, outlineOf } from './contract.ts';
import { markerOf, zoneBoxOf, zonesOf } from './zones.ts';

const ROOM = '#5ee0ff';
const ZONE = '#c792ff';
/** The cells of air in a new zone, where the editor's depth is left at 1. */
const ZONE_HEIGHT = 3;

export function drawRegion(gizmos: Gizmos, region: Region): void {
  const { x0, z0, width, floors, probe } = region;
  gizmos.segments(outlineOf(region), ROOM);
  gizmos.box(regionOf(region.bounds), ROOM, 0.5);
  gizmos.line(...probe, '#ffe45e');
  let end = 0;
  for (let start = 0; start < floors.length; start = end) {
    const y = floors[start]!;
    end = start + 1;
    if (Number.isNaN(y)) continue;
    while (floors[end] === y) end++;
    const x = x0 + (start % width);
    const z = z0 + Math.floor(start / width);
    gizmos.fill({ min: [x, y, z], max: [x + end - start, y, z + 1] }, ROOM, 0.25);
  }
}

/** The editor's tools for seeing which room a spot belongs to, and for drawing zones. */
export function addTools(ctx: MainContext<typeof contract>, editor: Editor, owner: Owner): void {
  let preview: { asked: string; region: Region | null; waiting: boolean } = { asked: '', region: null, waiting: false };
  const ask = owner.guard('room preview', async (cell: readonly [number, number, number], asked: string) => {
    preview = { ...preview, asked, waiting: true };
    try {
      preview.region = await ctx.ports.roomAt.request(cell);
    } finally {
      preview.waiting = false;
    }
  });

  editor.addTool({
    name: 'room',
    label: 'Room',
    hint: 'Point at a floor to see the room that would open there.',
    indicator: 'placement',
    draw(gizmos, { pick }) {
      const asked = `${pick?.placement.join()} ${ctx.map.revision}`;
      if (pick && asked !== preview.asked && !preview.waiting) void ask(pick.placement, asked);
      if (pick && preview.region) drawRegion(gizmos, preview.region);
    },
  });

  const boxOf = (from: Region['probe'][0], to: Region['probe'][0], depth: number) =>
    boxBetween(from, from[1] === to[1] ? [to[0], to[1] + (depth > 1 ? depth : ZONE_HEIGHT) - 1, to[2]] : to);
  editor.addTool({
    name: 'zone',
    label: 'Zone',
    hint: 'Drag over a floor to add a box to the zone of this name. Click a box to remove it.',
    indicator: 'placement',
    fields: ['name', 'depth'],
    release(stroke) {
      const { markers } = ctx.map;
      const clicked =
        !stroke.dragged && markers.findLast((marker) => zoneBoxOf(marker) && contains(zoneBoxOf(marker)!, stroke.from));
      const added = markerOf(stroke.name || 'zone', boxOf(stroke.from, stroke.to, stroke.depth));
      return stroke.setMarkers(clicked ? markers.filter((marker) => marker !== clicked) : [...markers, added]);
    },
    draw(gizmos, { stroke }) {
      const boxes = [...zonesOf(ctx.map.markers), ...(stroke ? [boxOf(stroke.from, stroke.to, stroke.depth)] : [])];
      for (const box of boxes) {
        gizmos.box(regionOf(box), ZONE);
        gizmos.fill(regionOf(box), ZONE, 0.1);
      }
    },
  });
}
