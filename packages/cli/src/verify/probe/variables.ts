/** Reads the variables that a function closes over, through V8's inspector, so that a report can name them. */
import type { Runtime } from 'node:inspector';
import { inspect } from 'node:util';
import { ask } from './inspector.ts';

/** Values as text, by name. */
export type Variables = Record<string, string>;

const HOLDER = 'gableInspected';
const AS_TEXT = {
  showHidden: true,
  depth: 3,
  breakLength: Infinity,
  compact: true,
  maxArrayLength: 1000,
  customInspect: false,
};

const propertiesOf = ({ objectId }: Runtime.RemoteObject) =>
  ask<Runtime.GetPropertiesReturnType>('Runtime.getProperties', { objectId, ownProperties: true });

const evaluate = (expression: string) =>
  ask<Runtime.EvaluateReturnType>('Runtime.evaluate', { expression, objectGroup: HOLDER }).result;

/**
 * The variables of the functions and blocks around `subject`, or else those at the top of its module. Functions are
 * left out, and with `wanted` so are all other names.
 */
export function variablesOf(subject: Function, where: 'closure' | 'module', wanted?: readonly string[]): Variables {
  const held: { subject: Function; value?: unknown } = { subject };
  const variables: Variables = {};
  Reflect.set(globalThis, HOLDER, held);
  const holder = evaluate(HOLDER);

  function read({ objectId, value, unserializableValue }: Runtime.RemoteObject): unknown {
    ask('Runtime.callFunctionOn', {
      objectId: holder.objectId,
      functionDeclaration: 'function (value) { this.value = value; }',
      arguments: [{ objectId, value, unserializableValue }],
    });
    return held.value;
  }

  const { internalProperties = [] } = propertiesOf(evaluate(`${HOLDER}.subject`));
  const list = internalProperties.find(({ name }) => name === '[[Scopes]]')?.value;
  const scopes = list ? propertiesOf(list).result.flatMap(({ value }) => (value?.objectId ? [value] : [])) : [];
  const kinds = where === 'module' ? /^Module/ : /^(Closure|Block)/;
  for (const scope of scopes.filter(({ description = '' }) => kinds.test(description))) {
    for (const { name, value } of propertiesOf(scope).result) {
      const isData = value && (value.type !== 'function' || value.description?.startsWith('class'));
      const isWanted = wanted?.includes(name) ?? true;
      if (isData && isWanted) variables[name] ??= inspect(read(value), AS_TEXT);
    }
  }
  ask('Runtime.releaseObjectGroup', { objectGroup: HOLDER });
  Reflect.deleteProperty(globalThis, HOLDER);
  return variables;
}
