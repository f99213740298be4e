import { columnKey, flat, widen } from '../area.ts';
import type { Area } from '../state.ts';
import { type Point, SLACK } from '../terrain/section.ts';
import type { Terrain } from '../terrain/terrain.ts';
import {
  LEAP_DROP,
  MARGIN,
  type Move,
  highestRise,
  leapBetween,
  longestLeap,
  moveBetween,
  moveOf,
  sidleBetween,
} from './moves.ts';
import { BAND, type Place, type Spot, edgesIn, middleOf, spotsIn } from './spots.ts';

export interface Link extends Move {
  readonly from: Spot;
  readonly to: Spot;
}

/** A search goes `forward` along the links that leave each spot, or `back` along those that lead to it. */
export type Direction = 'forward' | 'back';

interface Column {
  readonly x: number;
  readonly z: number;
  readonly bands: Map<number, Spot[]>;
  readonly edges: Map<number, Spot[]>;
  links: Links;
  closeLinks: Links;
}

type Links = Partial<Record<Direction, Map<Spot, Link[]>>>;

/** What a sweep asks of a graph. */
export type Network = Pick<Graph, 'linksOf'>;

/** The longest move to or from a spot on an edge, and what such a move costs beyond the usual. */
const EDGE_REACH = 1.2;
const EDGE_COST = 2;

const AROUND = [-1, 0, 1].flatMap((x) => [-1, 0, 1].map((z) => [x, z] as const));

const within = ([x0, z0, x1, z1]: Area, { x, z }: Column) => x >= x0 && x <= x1 && z >= z0 && z <= z1;

export const distance = (a: Point, b: Point): number => flat(flat(a.x - b.x, a.z - b.z), a.y - b.y);

/**
 * The spots of one gait, and the moves between them. It works them out when they are first asked for, and forgets them
 * where the world changes. So it is only a cache: its answers depend on the world as it is now, and on nothing else.
 */
export class Graph {
  readonly terrain: Terrain;
  /** How far from a spot a change can be, and still matter to its links or to the spots that they lead to. */
  readonly reach: number;
  /** The same graph with the edges and corners of columns as well. It has more ways, and costs much more to search. */
  readonly close: Network = { linksOf: (spot, direction) => this.#closeLinksOf(spot, direction) };
  readonly #columns = new Map<number, Column>();
  readonly #leap: number;
  /** How far from a column a change can be, and still matter to its spots. */
  readonly #footprint: number;

  constructor(terrain: Terrain) {
    this.terrain = terrain;
    this.#leap = longestLeap(terrain.gait);
    this.#footprint = Math.ceil(terrain.gait.radius) + 2;
    this.reach = this.#footprint + Math.max(this.#leap, 1) + 1;
  }

  /** The number of columns that it remembers. */
  get size(): number {
    return this.#columns.size;
  }

  forget(changed: Area): void {
    const ofSpots = widen(changed, this.#footprint);
    const ofLinks = widen(changed, this.reach);
    for (const column of this.#columnsIn(ofLinks)) {
      column.links = {};
      column.closeLinks = {};
      if (!within(ofSpots, column)) continue;
      column.bands.clear();
      column.edges.clear();
    }
  }

  /** The spots of a column between two heights. */
  spotsAt(x: number, z: number, low: number, high: number): Spot[] {
    return this.#between(this.#columnAt(x, z).bands, spotsIn, x, z, low, high);
  }

  #edgesAt(x: number, z: number, low: number, high: number): Spot[] {
    return this.#between(this.#columnAt(x, z).edges, edgesIn, x, z, low, high);
  }

  #between(bands: Column['bands'], find: typeof spotsIn, x: number, z: number, low: number, high: number): Spot[] {
    const found: Spot[] = [];
    for (let band = Math.floor(low / BAND); band * BAND <= high; band++) {
      let spots = bands.get(band);
      if (!spots) {
        spots = find(this.terrain, x, z, band);
        bands.set(band, spots);
      }
      for (const spot of spots) if (spot.y >= low && spot.y <= high) found.push(spot);
    }
    return found;
  }

  /** The spots in a point's column and the eight round it, from `below` it to `above` it, nearest first. */
  spotsNear(point: Point, below: number, above: number): Spot[] {
    return this.#near(point, (x, z) => this.spotsAt(x, z, point.y - below, point.y + above));
  }

  /** Whether there is a spot at this very point, on an edge or not. */
  hasSpotAt(point: Point): boolean {
    const isThere = (spot: Spot) => distance(spot, point) < 0.01;
    return this.spotsNear(point, 0.01, 0.01).some(isThere) || this.#edgesNear(point, 0.01).some(isThere);
  }

  #edgesNear(point: Point, leeway: number): Spot[] {
    return this.#near(point, (x, z) => this.#edgesAt(x, z, point.y - leeway, point.y + leeway));
  }

  #near(point: Point, spotsAt: (x: number, z: number) => Spot[]): Spot[] {
    const shift = 0.5 - middleOf(this.terrain.gait.radius);
    const x = Math.floor(point.x + shift);
    const z = Math.floor(point.z + shift);
    const spots = AROUND.flatMap(([dx, dz]) => spotsAt(x + dx, z + dz));
    return spots.sort((a, b) => distance(a, point) - distance(b, point));
  }

  /** The spot at which a character that is at this place joins the graph. It is one on its own level, if there is any. */
  entryFrom(place: Place): Spot | undefined {
    const { gait } = this.terrain;
    const spots = this.spotsNear(place, gait.drop + 1, highestRise(gait));
    const moveTo = (spot: Spot) => moveBetween(this.terrain, place, spot);
    const isEasy = (spot: Spot) => distance(spot, place) < 0.2 || (moveTo(spot)?.kind ?? 'drop') !== 'drop';
    const entry = spots.find(isEasy) ?? this.#edgesNear(place, 0.5).find(isEasy) ?? spots.find(moveTo);
    if (entry || place.onFloor) return entry;
    // A swimmer or a climber whose head touches a roof has room to move once it has sunk a little.
    const sunk = { ...place, y: place.y - MARGIN * 2 };
    return spots.find((spot) => spot.y <= place.y && moveBetween(this.terrain, sunk, spot));
  }

  linksOf(spot: Spot, direction: Direction): Link[] {
    const { links: known } = this.#columnAt(spot.cellX, spot.cellZ);
    known[direction] ??= new Map();
    let links = known[direction].get(spot);
    if (!links) {
      links = this.#findLinks(spot, direction === 'forward');
      known[direction].set(spot, links);
    }
    return links;
  }

  #closeLinksOf(spot: Spot, direction: Direction): Link[] {
    const { closeLinks: known } = this.#columnAt(spot.cellX, spot.cellZ);
    known[direction] ??= new Map();
    let links = known[direction].get(spot);
    if (!links) {
      const usual = spot.isEdge ? [] : this.linksOf(spot, direction);
      links = [...usual, ...this.#findEdgeLinks(spot, direction === 'forward')];
      known[direction].set(spot, links);
    }
    return links;
  }

  /** The links of a spot that have an edge at one end or both. They are short, and none is a leap. */
  #findEdgeLinks(spot: Spot, isForward: boolean): Link[] {
    const { gait } = this.terrain;
    const down = gait.drop + gait.height;
    const up = Math.max(highestRise(gait), gait.step * 2);
    const low = spot.y - (isForward ? down : up);
    const high = spot.y + (isForward ? up : down);
    const links: Link[] = [];
    for (const [dx, dz] of AROUND) {
      const x = spot.cellX + dx;
      const z = spot.cellZ + dz;
      const middles = spot.isEdge ? this.spotsAt(x, z, low, high) : [];
      for (const other of [...middles, ...this.#edgesAt(x, z, low, high)]) {
        const gap = flat(other.x - spot.x, other.z - spot.z);
        if (gap === 0 || gap > EDGE_REACH) continue;
        const from = isForward ? spot : other;
        const to = isForward ? other : spot;
        const move = this.#mayCutCorner(from, to) && moveBetween(this.terrain, from, to);
        if (move) links.push({ from, to, kind: move.kind, level: move.level, cost: move.cost + EDGE_COST });
      }
    }
    return links;
  }

  #findLinks(spot: Spot, isForward: boolean): Link[] {
    const { gait } = this.terrain;
    const links: Link[] = [];
    const tryColumn = (dx: number, dz: number, span: number, down: number, up: number) => {
      const low = spot.y - (isForward ? down : up);
      const high = spot.y + (isForward ? up : down);
      for (const other of this.spotsAt(spot.cellX + dx * span, spot.cellZ + dz * span, low, high)) {
        const from = isForward ? spot : other;
        const to = isForward ? other : spot;
        // A leap has a brink at each end, whichever end it is looked for from.
        if (other === spot || (span > 1 && !this.#isBrink(other, -dx, -dz))) continue;
        const move = span > 1 ? leapBetween(this.terrain, from, to) : this.#moveBetween(from, to);
        if (move) links.push({ from, to, kind: move.kind, level: move.level, cost: move.cost, via: move.via });
      }
    };
    for (const [dx, dz] of AROUND) {
      tryColumn(dx, dz, 1, gait.drop + gait.height, Math.max(highestRise(gait), gait.step * 2));
      if (this.#leap < 2 || !this.#isBrink(spot, dx, dz)) continue;
      for (let span = 2; span <= this.#leap; span++) tryColumn(dx, dz, span, LEAP_DROP, gait.jump);
    }
    return links;
  }

  /** Most ground is made of cubes, where the common moves need no section. */
  #moveBetween(a: Spot, b: Spot): Move | undefined {
    const rise = Math.abs(b.y - a.y);
    if (a.medium === 'water' && b.medium === 'water' && rise > 1 + SLACK) return undefined;
    if (a.isPlain && b.isPlain && a.medium === b.medium) {
      const level = Math.max(a.y, b.y);
      const isEasy = rise <= (a.medium === 'air' ? this.terrain.gait.step : 0);
      const isOpen = (spot: Spot) => spot.isPlain && spot.roof > level + MARGIN && spot.medium === a.medium;
      const isOpenAt = (x: number, z: number) => this.spotsAt(x, z, Math.min(a.y, b.y), level).some(isOpen);
      const isStraight = a.cellX === b.cellX || a.cellZ === b.cellZ;
      const hasRoom = () => isStraight || (isOpenAt(a.cellX, b.cellZ) && isOpenAt(b.cellX, a.cellZ));
      if (isEasy && isOpen(a) && isOpen(b) && hasRoom()) return moveOf(a.medium === 'air' ? 'walk' : 'swim', a, b);
    }
    if (!this.#mayCutCorner(a, b)) return undefined;
    return moveBetween(this.terrain, a, b) ?? sidleBetween(this.terrain, a, b);
  }

  /** A diagonal move must not lose its hold on the way, nor pass the corner of ground that routes keep off. */
  #mayCutCorner(a: Spot, b: Spot): boolean {
    if (a.cellX === b.cellX || a.cellZ === b.cellZ) return true;
    const isAfloat = a.medium === 'water' && b.medium === 'water' && a.y === b.y;
    const climbsOut = b.onFloor && b.y >= a.y;
    if (!a.onFloor && !isAfloat && !climbsOut) return false;
    return this.terrain.costAt(a.x, a.y, b.z) + this.terrain.costAt(b.x, a.y, a.z) < Infinity;
  }

  /** Whether the next column that way is open, and has no floor within a cell of this spot's. */
  #isBrink({ x, y, z, cellX, cellZ, onFloor }: Spot, dx: number, dz: number): boolean {
    if (!onFloor || this.terrain.isWall(x + dx, y + 0.5, z + dz)) return false;
    return !this.spotsAt(cellX + dx, cellZ + dz, y - 1, y + 1).some((spot) => spot.onFloor);
  }

  #columnAt(x: number, z: number): Column {
    let column = this.#columns.get(columnKey(x, z));
    if (!column) {
      column = { x, z, bands: new Map(), edges: new Map(), links: {}, closeLinks: {} };
      this.#columns.set(columnKey(x, z), column);
    }
    return column;
  }

  #columnsIn(area: Area): Column[] {
    const [x0, z0, x1, z1] = area;
    if ((x1 - x0) * (z1 - z0) > this.size) return [...this.#columns.values()].filter((column) => within(area, column));
    const columns: Column[] = [];
    for (let x = Math.ceil(x0); x <= x1; x++) {
      for (let z = Math.ceil(z0); z <= z1; z++) {
        const column = this.#columns.get(columnKey(x, z));
        if (column) columns.push(column);
      }
    }
    return columns;
  }
}
