/** Finds the parts of a config in its syntax tree. */
import type { ESTree } from 'vite';

type Node = ESTree.Node;

function constantIn(statements: readonly Node[], name: string): Node | undefined {
  for (const statement of statements) {
    const declaration = statement.type === 'ExportNamedDeclaration' ? statement.declaration : statement;
    if (declaration?.type !== 'VariableDeclaration') continue;
    const found = declaration.declarations.find(({ id }) => id.type === 'Identifier' && id.name === name);
    if (found?.init) return found.init;
  }
  return undefined;
}

/** An expression without the brackets and the types around it. */
export function bare(node: Node): Node {
  const isWrapper =
    node.type === 'ParenthesizedExpression' || node.type === 'TSAsExpression' || node.type === 'TSSatisfiesExpression';
  return isWrapper ? bare(node.expression) : node;
}

/** One step from an expression towards the object that it stands for. */
function stepInto(node: Node, statements: Node[]): Node | null | undefined {
  switch (node.type) {
    case 'Identifier':
      return constantIn(statements, node.name);
    case 'CallExpression':
      return node.arguments.length === 1 ? node.arguments[0] : undefined;
    case 'ArrowFunctionExpression':
    case 'FunctionDeclaration':
    case 'FunctionExpression':
      return node.body;
    case 'BlockStatement':
      statements.unshift(...node.body);
      return node.body.findLast((statement) => statement.type === 'ReturnStatement');
    case 'ReturnStatement':
      return node.argument;
    default:
      return undefined;
  }
}

/** Follows constants, a call such as `defineConfig`, and a function's result, to an object that is written out. */
export function objectBehind(start: Node | undefined, program: ESTree.Program): ESTree.ObjectExpression | undefined {
  const statements: Node[] = [...program.body];
  const seen = new Set<Node>();
  let node: Node | null | undefined = start;
  while (node && !seen.has(node)) {
    seen.add(node);
    const inner = bare(node);
    if (inner.type === 'ObjectExpression') return inner;
    node = stepInto(inner, statements);
  }
  return undefined;
}

export function defaultExportOf(program: ESTree.Program): Node | undefined {
  for (const statement of program.body) {
    if (statement.type === 'ExportDefaultDeclaration') return statement.declaration;
    if (statement.type !== 'ExportNamedDeclaration' || statement.source) continue;
    const named = statement.specifiers.find(({ exported }) => nameOf(exported) === 'default');
    if (named) return named.local;
  }
  return undefined;
}

function nameOf(key: Node): string | undefined {
  if (key.type === 'Literal') return String(key.value);
  return key.type === 'Identifier' ? key.name : undefined;
}

export function propertyOf(
  object: ESTree.ObjectExpression | undefined,
  name: string,
): ESTree.ObjectProperty | undefined {
  const isPlain = (node: Node): node is ESTree.ObjectProperty => node.type === 'Property' && node.kind === 'init';
  return object?.properties.filter(isPlain).findLast(({ key, computed }) => !computed && nameOf(key) === name);
}
