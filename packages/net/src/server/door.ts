/** Finds out who is asking, before any world hears of them. */
import { createHash, timingSafeEqual } from 'node:crypto';
import { GableError, check, messageOf } from '@gable/core';
import type { Ending } from '../api.ts';
import { ROLES, type Visitor } from '../authority/record.ts';
import type { Admission, Applicant, ServerConfig, ServerLimits } from '../server-config.ts';
import { type Caller, Refused } from '../socket/terms.ts';
import { type Log, describe } from './log.ts';
import { Rate, networkOf } from './rate.ts';
import { within } from './within.ts';

export interface DoorOptions {
  readonly hostKey: string | undefined;
  readonly authenticate: ServerConfig['authenticate'];
  readonly limits: ServerLimits;
  readonly acceptsBuild: (id: string) => boolean;
  readonly log: Log;
}

/** What is known of an HTTP request. Its body is a stranger's JSON. */
export interface Knock extends Pick<Applicant, 'headers' | 'address'> {
  readonly body: unknown;
}

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const WRONG_KEYS_A_MINUTE = 5;
const AUTHENTICATION_MS = 10_000;
const SHORTEST_TOKEN = 16;
const LONGEST_TEXT = 256;

const refusal = (code: Ending['code'], text: string) => new Refused({ code, text });
const hashOf = (text: string) => createHash('sha256').update(text).digest();
/** The kind goes into the hash, so that no token can pass for an account. */
const identityOf = (kind: 'token' | 'account', secret: string) => hashOf(`${kind}:${secret}`).toString('hex');

export class Door {
  readonly #options: DoorOptions;
  readonly #keyHash: Buffer | undefined;
  readonly #requests: Rate;
  readonly #creations: Rate;
  readonly #wrongKeys = new Rate(WRONG_KEYS_A_MINUTE, MINUTE);

  constructor(options: DoorOptions) {
    this.#options = options;
    this.#keyHash = options.hostKey === undefined ? undefined : hashOf(options.hostKey);
    this.#requests = new Rate(options.limits.joinsPerMinute, MINUTE);
    this.#creations = new Rate(options.limits.worldsPerHour, HOUR);
  }

  /** Who wants to join which world. It rejects with `Refused`. */
  async joiner(knock: Knock): Promise<{ visitor: Visitor; world: string }> {
    const caller = await this.#callerOf(knock);
    const world = understood(() => check.text('world', caller.world));
    const { visitor } = await this.#identify(knock, caller, world);
    return { visitor, world };
  }

  /** Has `create` make a world for someone who may. Only a world that has been made counts against their address. */
  async creating<T>(knock: Knock, create: (name: string, visitor: Visitor) => Promise<T>): Promise<T> {
    const caller = await this.#callerOf(knock);
    const { visitor, mayCreate } = await this.#identify(knock, caller, undefined);
    if (!mayCreate) throw refusal('denied', 'You may not make worlds on this server.');
    if (visitor.hasKey) return create(caller.name, visitor);
    try {
      const allowed = await this.#creations.take(knock.address);
      if (!allowed) throw refusal('full', 'Too many worlds have been made from your address. Try again in an hour.');
      return await create(caller.name, visitor);
    } catch (error) {
      await this.#creations.giveBack(knock.address);
      throw error;
    }
  }

  close(): void {
    for (const rate of [this.#requests, this.#creations, this.#wrongKeys]) rate.close();
  }

  async #callerOf({ body, address }: Knock): Promise<Caller & { world: unknown }> {
    // After this code, a client that is reconnecting goes on trying.
    if (!(await this.#requests.take(address)))
      throw refusal('dropped', 'Too many requests have come from your address. Try again in a minute.');
    const fields = understood(() => check.record('The request', body));
    // The build comes first, since another one may send other fields.
    const build = understood(() => check.text('build', fields.build));
    if (!this.#options.acceptsBuild(build))
      throw refusal('outdated', 'The server runs another version of this game. Reload the page.');
    return understood(() => ({
      build,
      world: fields.world,
      name: check.text('name', fields.name).slice(0, LONGEST_TEXT),
      token: checkToken(fields.token),
      hostKey: fields.hostKey === undefined ? undefined : check.text('hostKey', fields.hostKey),
      credentials: fields.credentials,
    }));
  }

  async #identify({ headers, address }: Knock, caller: Caller, world: string | undefined) {
    const { name, token, hostKey, credentials } = caller;
    const hasKey = Boolean(hostKey);
    if (hostKey) await this.#checkKey(hostKey, address);
    const admission = await this.#admissionOf({ credentials, world, name, hasKey, headers, address });
    const visitor: Visitor = {
      identity:
        admission.identity === undefined ? identityOf('token', token) : identityOf('account', admission.identity),
      name: admission.name?.slice(0, LONGEST_TEXT) ?? name,
      hasKey,
      role: admission.role,
      address: networkOf(address),
    };
    return { visitor, mayCreate: admission.mayCreate ?? true };
  }

  /** Past the limit the right key is refused too, since the answer would otherwise still tell it from a wrong one. */
  async #checkKey(given: string, address: string): Promise<void> {
    if (!this.#keyHash) throw refusal('denied', 'This server has no host key.');
    if (!(await this.#wrongKeys.take(address)))
      throw refusal('denied', 'Too many wrong host keys have come from your address. Try again in a minute.');
    if (!timingSafeEqual(hashOf(given), this.#keyHash)) throw refusal('denied', 'That is not the host key.');
    await this.#wrongKeys.giveBack(address);
  }

  async #admissionOf(applicant: Applicant): Promise<Admission> {
    const { authenticate } = this.#options;
    if (!authenticate) return {};
    let answer: unknown;
    try {
      answer = await within(AUTHENTICATION_MS, authenticate(applicant), () => new Error('It did not answer in time.'));
    } catch (error) {
      // The game's module may have its own copy of the class.
      if (error instanceof Error && error.name === 'GableError') throw refusal('denied', error.message);
      throw this.#broken(error);
    }
    if (!answer) throw refusal('denied', 'This server does not let you in.');
    try {
      return checkAdmission(answer);
    } catch (error) {
      throw this.#broken(error);
    }
  }

  #broken(error: unknown): Refused {
    this.#options.log(`The game's authenticate has failed. ${describe(error)}`);
    return refusal('failed', 'The server could not check who you are. Try again later.');
  }
}

function understood<T>(read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw refusal('denied', `The server does not understand the request. ${messageOf(error)}`);
  }
}

/** The error never shows the token. */
function checkToken(token: unknown): string {
  if (typeof token === 'string' && token.length >= SHORTEST_TOKEN && token.length <= LONGEST_TEXT) return token;
  throw new GableError(`The token must be a secret of ${SHORTEST_TOKEN} to ${LONGEST_TEXT} characters.`);
}

function checkAdmission(given: unknown): Admission {
  const admission = check.record('Its answer', given);
  check.keys('Its answer', admission, ['identity', 'name', 'role', 'mayCreate']);
  const { identity, name, role, mayCreate } = admission;
  if (identity !== undefined && check.text('identity', identity) === '') throw new GableError('identity is empty.');
  if (name !== undefined) check.text('name', name);
  if (role !== undefined) check.choice('role', role, ROLES);
  if (mayCreate !== undefined) check.boolean('mayCreate', mayCreate);
  return admission;
}
