import { type Box, type MainContext, type Marker, type Owner, WORLD_LIMIT, add, regionOf } from '@gable/core';
import type { Advice, Editor } from '@gable/plugin-editor';
import type { Gizmos } from '@gable/render';
import type contract from './contract.ts';
import { type Region, outlineOf } from './contract.ts';
import { zoneBoxOf } from './zones.ts';

const ROOM = '#5ee0ff';
const ZONE = '#c792ff';
const ZONE_ICON = 'M3 3h4v4H3zM17 3h4v4h-4zM3 17h4v4H3zM17 17h4v4h-4zM10.5 5h3M10.5 19h3M5 10.5v3M19 10.5v3';
/** A roof is looked for so many cells above a zone, unless the zone is wider than the second number. */
const ROOF_WITHIN = 128;
const WIDEST_SEARCHED = 256;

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

  editor.addMarkerKind({
    kind: 'zone',
    label: 'Zone',
    help: 'What is above a zone is cut away while the player is in it.',
    icon: ZONE_ICON,
    colour: ZONE,
    region: true,
    advice: (marker) => adviceOn(ctx, marker),
  });
}

/** Says why a zone would open nothing. */
async function adviceOn(ctx: MainContext<typeof contract>, marker: Marker): Promise<Advice | undefined> {
  const box = zoneBoxOf(marker);
  if (!box) return { text: 'This zone does nothing, because its data has no "max" that is a cell beyond its corner.' };
  const { mode } = ctx.options;
  if (mode !== 'zone') {
    return {
      text: `This zone does nothing yet. Zones count only in the occlusion mode "zone", and the mode is "${mode}".`,
      fix: { label: 'Use zones in this map', plugin: ctx.id, options: { mode: 'zone' } },
    };
  }
  const [width, , depth] = add(box.max, box.min, -1);
  const top = box.max[1] + ROOF_WITHIN;
  if (Math.max(width, depth) > WIDEST_SEARCHED || top > WORLD_LIMIT) return undefined;
  const above: Box = { min: [box.min[0], box.max[1] + 1, box.min[2]], max: [box.max[0], top, box.max[2]] };
  // A new map cancels the request, and then nobody is waiting for the advice.
  const roof = await ctx.voxels.read(above).catch(() => undefined);
  if (roof?.size !== 0) return undefined;
  return { text: 'There is no roof over this zone to cut away. Its top should be just under a ceiling.' };
}
