import { Transform, component, definePlugin, emptyMap, physics, port } from '@gable/core';
import { Belonging, Entities, applyChanges, drainChanges } from '@gable/core/host';
import { Feed, ROUNDS_TO_REST, SnapshotReader } from '@gable/net/host';

export const Purse = component('Purse', { coins: 0, notes: null }, { saved: true });
export const Badge = component('Badge', { rank: 0, title: '' }, { replicated: true });
export const Gait = component(
  'Gait',
  { pace: 0, breath: 0, grounded: 0, style: null },
  { replicated: true, saved: true, motion: true, steps: { pace: 0.1, breath: Infinity } },
);

const about = ({ entity }) => entity;

export const trial = definePlugin({
  id: 'trial',
  source: import.meta.url,
  runs: 'both',
  components: [Purse, Badge, Gait],
  ports: {
    score: port.state(0),
    mesh: port.state(0, { viewer: true }),
    bell: port.event(),
    thud: port.event({ about }),
    whisper: port.event({ about, private: true }),
    hop: port.event({ about, predicted: true }),
    blink: port.event({ viewer: true }),
  },
});

/** Each of a world's rows, as `{ entity: { Component: values } }`. */
export function rowsOf(entities, wanted = () => true) {
  const found = {};
  for (const entity of entities.ids()) {
    found[entity] = {};
    for (const { store } of entities.tables.values()) {
      if (store.has(entity) && wanted(store.definition, entity))
        found[entity][store.definition.name] = store.get(entity);
    }
  }
  return found;
}

/** What a player's worker would make of a follower's snapshots. */
export function viewerOf(feed, contracts, player, land) {
  const follower = feed.follow(player);
  const reader = new SnapshotReader(contracts);
  const components = contracts.flatMap((contract) => contract.components);
  const viewer = {
    player,
    follower,
    entities: new Entities(components, false),
    outputs: [],
    bytes: 0,
    read(ack = 0, backlog = 0) {
      const bytes = follower.take(ack, backlog);
      const snapshot = reader.read(bytes, land);
      applyChanges(viewer.entities, snapshot.entities, () => true);
      viewer.outputs.push(...snapshot.outputs);
      viewer.bytes = bytes.length;
      return snapshot;
    },
    get: (definition, entity) => viewer.entities.store(definition).get(entity),
  };
  return viewer;
}

/** A feed, and the worker's entities that it follows. `reply` hands it their changes along with those given. */
export function feedOf({ map = emptyMap(), range = 50 } = {}) {
  const contracts = [physics, trial];
  const warnings = [];
  const feed = new Feed(
    contracts,
    () => range,
    (text) => warnings.push(text),
  );
  const entities = new Entities([...physics.components, ...trial.components], true);
  const viewers = [];
  let outputs = [];
  let tick = 0;
  feed.began(map);

  function reply(given = {}) {
    const changes = { chunks: [], sections: [], entities: drainChanges(entities), nextEntity: entities.nextId };
    tick++;
    feed.received(structuredClone({ tick, changes: { ...changes, ...given }, outputs }));
    outputs = [];
  }
  function round(given) {
    reply(given);
    return viewers.map((viewer) => viewer.read());
  }
  return {
    feed,
    entities,
    viewers,
    warnings,
    reply,
    round,
    rest: () => Array.from({ length: ROUNDS_TO_REST + 1 }, () => round()),
    set: (definition, entity, values) => entities.store(definition).set(entity, values),
    post: (name, payload) => outputs.push({ kind: trial.ports[name].kind, plugin: 'trial', port: name, payload }),
    join(player, land) {
      viewers.push(viewerOf(feed, contracts, player, land));
      return viewers.at(-1);
    },
    make(place, rows = [], player) {
      const entity = entities.create('trial');
      if (place) entities.store(Transform).add(entity, place);
      for (const [definition, values] of rows) entities.store(definition).add(entity, values);
      if (player) entities.store(Belonging).add(entity, { player });
      return entity;
    },
  };
}
