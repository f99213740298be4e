import type { Simulation } from '@gable/physics-worker/host';

type Actions = Simulation['players']['me']['actions']['buttons'];

function copyActions(from: Actions, to: Actions = new Map()): Actions {
  to.clear();
  for (const [name, action] of from) to.set(name, { ...action, waiting: [...action.waiting] });
  return to;
}

/**
 * Notes what this player holds now: their buttons, their vectors, and the input ports with these keys. Returns a
 * function that puts it all back.
 */
export function noteHeld({ players, hub }: Pick<Simulation, 'players' | 'hub'>, inputs: readonly string[]): () => void {
  const { id, actions } = players.me;
  const buttons = copyActions(actions.buttons);
  const vectors = copyActions(actions.vectors);
  const given = inputs.map((key) => hub.inputsOf(key)).filter((values) => values.has(id));
  const payloads = given.map((values) => values.get(id));
  return () => {
    copyActions(buttons, actions.buttons);
    copyActions(vectors, actions.vectors);
    for (const key of inputs) hub.inputsOf(key).delete(id);
    for (const [at, values] of given.entries()) values.set(id, payloads[at]);
  };
}
