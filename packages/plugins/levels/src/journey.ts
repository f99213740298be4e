/** Makes the map that a travel leads to, from the map that is left and the one that is entered. */
import { Focus, type GableMap, GableError, type SavedEntity, type Section, suggest } from '@gable/core';
import contract, { type Arrival, WHEREABOUTS_VERSION, type Whereabouts } from './contract.ts';

const isPlayer = ({ components }: SavedEntity) => Focus.name in components;

export function whereaboutsIn(map: GableMap): Whereabouts | undefined {
  return map.sections[contract.id]?.game?.state as Whereabouts | undefined;
}

export function withWhereabouts(map: GableMap, state: Whereabouts): GableMap {
  const section = { ...map.sections[contract.id], game: { version: WHEREABOUTS_VERSION, state } };
  return { ...map, sections: { ...map.sections, [contract.id]: section } };
}

/** A map without what belongs to the saved game: the players, the game's state, and the other levels. */
function levelOf(whole: GableMap): GableMap {
  const { levels: _, ...map } = whole;
  const parts = Object.entries(map.sections).map(([plugin, section]) => [plugin, ownPartOf(section)] as const);
  const sections = parts.filter(([, section]) => Object.keys(section).length > 0);
  return { ...map, sections: Object.fromEntries(sections) };
}

function ownPartOf(section: Section): Section {
  const { game: _, entities = [], ...state } = section;
  const staying = entities.filter((entity) => !isPlayer(entity));
  return staying.length > 0 ? { ...state, entities: staying } : state;
}

/** Each level has ids of its own, so the players get new ones, in the order of their old ones. */
function withPlayersAndState(level: GableMap, left: GableMap): GableMap {
  const playersIn = ({ entities = [] }: Section) => entities.filter(isPlayer);
  const oldIds = Object.values(left.sections).flatMap((section) => playersIn(section).map(({ id }) => id));
  oldIds.sort((a, b) => a - b);
  const residents = Object.values(level.sections).flatMap(({ entities = [] }) => entities);
  const firstId = residents.reduce((next, { id }) => Math.max(next, id + 1), level.nextEntity);

  const sections = new Map(Object.entries(level.sections));
  for (const [plugin, section] of Object.entries(left.sections)) {
    const own = sections.get(plugin);
    const players = playersIn(section).map((player) => ({ ...player, id: firstId + oldIds.indexOf(player.id) }));
    const entities = players.length > 0 && [...(own?.entities ?? []), ...players];
    const { game } = section;
    if (entities || game) sections.set(plugin, { ...own, ...(entities && { entities }), ...(game && { game }) });
  }
  return { ...level, sections: Object.fromEntries(sections), nextEntity: firstId + oldIds.length };
}

function checkMarker({ markers, generator }: GableMap, { level, marker }: Arrival): void {
  const names = markers.flatMap(({ name }) => name ?? []);
  if (marker !== undefined && !names.includes(marker)) {
    throw new GableError(`The level "${level}" has no marker "${marker}". ${suggest(marker, names)}`);
  }
  // A generator finds a spawn point of its own.
  if (marker === undefined && !generator && !markers.some(({ kind }) => kind === 'spawn')) {
    throw new GableError(`The level "${level}" has no spawn marker. Give it one, or name another marker.`);
  }
}

/** `fresh` is the level as it is at a first visit. It is needed only if the game has not been there. */
export function journey(left: GableMap, arrival: Arrival, fresh: GableMap | undefined): GableMap {
  const levels = new Map(left.levels);
  levels.set(arrival.from, levelOf(left));
  const entered = levels.get(arrival.level) ?? levelOf(fresh!);
  levels.delete(arrival.level);
  checkMarker(entered, arrival);
  const next = withWhereabouts(withPlayersAndState(entered, left), { level: arrival.level, arrival });
  return { ...next, levels };
}
