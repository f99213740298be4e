/** Checks a recording before the world is given up for it. The worker trusts what it is sent. */
import { GableError } from '../errors.ts';
import type { Message, Start } from '../exchange/protocol.ts';
import { findConflict } from '../plugin/conflicts.ts';
import type { Contract } from '../plugin/contract.ts';
import { type Values, parseOptions } from '../plugin/options.ts';
import type { Recording } from './recording-file.ts';

/** Refuses a recording that needs plugins which the build lacks, or that gives their options values they cannot have. */
export function checkAgainstBuild({ start, inputs }: Recording, contracts: readonly Contract[]): void {
  const byId = new Map(contracts.map((contract) => [contract.id, contract]));
  const messages = inputs.flatMap(([, sent]) => sent);
  const starts = [start, ...inputs.flatMap(([, , level]) => level ?? [])];
  const active = starts.flatMap((one) => one.active);
  const switchedOn = messages.flatMap((message) => (message.kind === 'switch' && message.on ? message.plugin : []));
  const missing = [...new Set([...active, ...switchedOn])].filter((id) => !byId.has(id));
  if (missing.length > 0) throw new GableError(`It needs plugins that this build lacks: ${missing.join(', ')}.`);
  const stopsEngine = (message: Message) => message.kind === 'switch' && byId.get(message.plugin)?.builtin;
  const lacksEngine = contracts.some(({ id, builtin }) => builtin && starts.some((one) => !one.active.includes(id)));
  if (lacksEngine || messages.some(stopsEngine)) throw new GableError('It switches off a part of the engine.');

  const options = new Map<string, Values>();
  function take(id: string, values: Values): void {
    const contract = byId.get(id);
    if (!contract) return;
    // Another build of the plugin may have had options that this one has not, and those do no harm.
    const known = Object.entries(values).filter(([name]) => Object.hasOwn(contract.options, name));
    options.set(id, { ...options.get(id), ...parseOptions(contract, Object.fromEntries(known)) });
  }
  function checkTogether(): void {
    const conflict = findConflict(contracts.map((contract) => ({ contract, options: options.get(contract.id) ?? {} })));
    if (conflict) throw new GableError(conflict.message);
  }

  function begin(level: Start): void {
    for (const [id, values] of Object.entries(level.options)) take(id, values);
    checkTogether();
  }

  begin(start);
  for (const [, sent, level] of inputs) {
    if (level) begin(level);
    for (const message of sent) {
      if (message.kind !== 'options') continue;
      take(message.plugin, message.values);
      checkTogether();
    }
  }
}
