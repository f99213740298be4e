/** Tries the ports through which any guest may send. */
import { type Port, Transform, cellAt } from '@gable/core';
import { middleOf } from '../ground.ts';
import { type Finding, sentence } from '../report.ts';
import { payloadsFor, shownPayload } from './payloads.ts';
import type { Throw } from './probe.ts';
import type { OnlineTrial, Participant } from './trial.ts';

const SENT_BY_PAGES = ['input', 'command', 'request'];
const NO_PAYLOAD = [undefined, null];
const SCHEMA_FIX =
  'Give the port a schema, like { from: "anyone", schema: (given) => check.cell("The cell", given) }. Without one, a guest can send only an empty message.';

const isEmpty = (payload: unknown) => payload === undefined || payload === null;

function openPorts({ contract }: OnlineTrial): [name: string, port: Port][] {
  const isOpen = ({ kind, route }: Port) =>
    SENT_BY_PAGES.includes(kind) && route?.from === 'anyone' && !(route.viewer ?? contract.runs === 'viewer');
  return Object.entries<Port>(contract.ports).filter(([, port]) => isOpen(port));
}

function lacksSchema({ places, job }: OnlineTrial, name: string, why: string): Finding {
  const declaration = new RegExp(`(?<![\\w$])"?${name.replace(/\W/g, '.')}"?: [\\w$]+\\.(input|command|request)\\(`);
  const place = places.matchesIn('main.mjs', declaration).find(({ plugin }) => plugin === job.plugin)?.text;
  const text = `The port "${name}" is open to anyone and has no schema, but ${why}`;
  return { cause: 'no schema', text, place, fix: SCHEMA_FIX };
}

function findingOfThrow(trial: OnlineTrial, { port, payload, message, stack }: Throw): Finding {
  const { route } = trial.contract.ports[port]!;
  if (route?.from === 'anyone' && !route.schema)
    return lacksSchema(trial, port, `its handler throws when there is no payload: ${sentence(message)}`);
  return {
    cause: 'handler throws',
    text: `The handler of "${port}" throws on ${shownPayload(payload)}, which a guest can send: ${sentence(message)}`,
    place: trial.places.within(trial.job.plugin, stack),
    fix: 'Refuse it in the schema. What depends on the world, such as whether an entity exists, check in the handler, and return or throw a GableError.',
  };
}

/** Values that mean something where the guest stands, and so get further into a handler. */
function valuesNear({ ctx }: Participant): unknown[] {
  const own = ctx.focus();
  const other = ctx
    .store(Transform)
    .all()
    .find((entity) => entity > 0 && entity !== own);
  const [x, y, z] = cellAt(middleOf(ctx));
  return [[x + 1, y - 1, z], [x + 1, y, z], own, other];
}

/** The message goes in behind the server's guard, whose limit on the rate would only make this slow. */
async function send(trial: OnlineTrial, guest: Participant, name: string, payload: unknown): Promise<void> {
  const { supervisor } = trial.world;
  const { kind } = trial.contract.ports[name]!;
  const message = { plugin: trial.job.plugin, port: name, payload, from: guest.game.id };
  trial.last = `the guest sent ${shownPayload(payload)} on ${name}`;
  if (kind === 'input' || kind === 'command') supervisor.post({ kind, ...message });
  else supervisor.requests.ask(message).catch(() => {});
  await trial.tick(1);
}

/** Sends what each schema lets through.  */
export async function tryOpenPorts(trial: OnlineTrial, guest: Participant): Promise<Finding[]> {
  const { payloads } = await trial.server.probe.call('observations');
  const findings: Finding[] = [];
  for (const [name, { kind, route, initial }] of openPorts(trial)) {
    const examples = (payloads.get(name) ?? []).filter((payload) => !isEmpty(payload));
    if (!route!.schema && (kind === 'input' || examples.length > 0)) {
      const why = examples.length > 0 ? `it carries a payload, like ${shownPayload(examples[0])}.` : 'it is an input.';
      findings.push(lacksSchema(trial, name, why));
      continue;
    }
    const schema = (payload: unknown) => route!.schema!(payload);
    const known = isEmpty(initial) ? examples : [...examples, initial];
    const madeUp = route!.schema ? payloadsFor(schema, known, valuesNear(guest)) : NO_PAYLOAD;
    if (madeUp.length === 0) trial.notes.push(`The schema of "${name}" refused all that was made up for it.`);
    for (const payload of madeUp) await send(trial, guest, name, payload);
  }
  const { throws } = await trial.server.probe.call('observations');
  const firstOfEachPort = throws.filter((one, index) => throws.findIndex(({ port }) => port === one.port) === index);
  const unreported = firstOfEachPort.filter(({ port }) => !findings.some(({ text }) => text.includes(`"${port}"`)));
  return [...findings, ...unreported.map((one) => findingOfThrow(trial, one))];
}
