/** A bundler keeps every method of a class that is used. This finds those of a library that nothing can call. */
import { type ESTree, Visitor, parseSync } from 'vite';

/** Where a method stands in the library's source, and the names that its body mentions. */
interface Method {
  readonly start: number;
  readonly end: number;
  readonly name: string;
  readonly mentions: Set<string>;
}

/** The language calls these without naming them. */
const IMPLICIT = ['constructor', 'toString', 'valueOf', 'toJSON', 'then', 'next', 'return', 'throw'];

/** Lists the methods in `source`, and the names and strings that it mentions outside them. */
function survey(source: string): { methods: Method[]; mentions: Set<string> } {
  const methods: Method[] = [];
  const outside = new Set<string>();
  let current: Method | undefined;
  const mention = (name: string) => (current?.mentions ?? outside).add(name);

  function enter({ start, end, key, computed }: ESTree.MethodDefinition): void {
    if (current || computed || key.type !== 'Identifier') return;
    current = { start, end, name: key.name, mentions: new Set() };
    methods.push(current);
  }

  const visitor = new Visitor({
    MethodDefinition: enter,
    'MethodDefinition:exit'({ start }) {
      if (start === current?.start) current = undefined;
    },
    Identifier: ({ name }) => void mention(name),
    Literal: ({ value }) => void mention(String(value)),
  });
  visitor.visit(parseSync('library.js', source).program);
  return { methods, mentions: outside };
}

/**
 * Blanks each method of `library` whose name is mentioned neither by `users` nor by any of the library's code that
 * stays. That is safe as long as no code puts a method's name together while it runs. All else keeps its line and
 * column, so source maps stay true.
 */
export function withoutUnusedMethods(library: string, users: readonly string[]): string {
  const { methods, mentions } = survey(library);
  const used = new Set([...IMPLICIT, ...mentions, ...users.flatMap((source) => source.match(/[\w$]+/g) ?? [])]);
  const byName = new Map<string, Method[]>();
  for (const method of methods) byName.set(method.name, [...(byName.get(method.name) ?? []), method]);
  // A loop over a set also visits what is added meanwhile.
  for (const name of used) {
    for (const method of byName.get(name) ?? []) method.mentions.forEach((other) => used.add(other));
  }

  let result = '';
  for (const { start, end } of methods.filter(({ name }) => !used.has(name))) {
    const blank = library.slice(start, end).replace(/[^\n]/g, ' ');
    result += library.slice(result.length, start) + blank;
  }
  return result + library.slice(result.length);
}
