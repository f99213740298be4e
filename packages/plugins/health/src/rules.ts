import { check } from '@gable/core';
import { type HealthRules, RULES } from './contract.ts';

const NAMES = Object.keys(RULES) as (keyof HealthRules)[];

export function checkRules(given: unknown): Partial<HealthRules> {
  const values = check.record('rules', given);
  check.keys('The object of rules', values, NAMES);
  const named = NAMES.filter((name) => values[name] !== undefined);
  return Object.fromEntries(named.map((name) => [name, RULES[name].parse(name, values[name])]));
}

const checked = new WeakMap<object, Partial<HealthRules>>();

/** An entity's own rules. They may come from a map, which can hold anything, so what is not allowed is left out. */
export function ownRules(stored: unknown): Partial<HealthRules> {
  if (typeof stored !== 'object' || stored === null) return {};
  const known = checked.get(stored);
  if (known) return known;
  const rules = {};
  for (const [name, value] of Object.entries(stored)) {
    try {
      Object.assign(rules, checkRules({ [name]: value }));
    } catch (error) {
      console.warn(`A saved rule of "health" is left out. ${(error as Error).message}`);
    }
  }
  checked.set(stored, rules);
  return rules;
}
