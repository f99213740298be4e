// Looks through the ways in which one type may be written. A type here is `{ node, scope }`.

const FUNCTIONS = [
  'TSFunctionType',
  'TSConstructorType',
  'TSDeclareFunction',
  'TSMethodSignature',
  'TSCallSignatureDeclaration',
  'TSConstructSignatureDeclaration',
  'TSEmptyBodyFunctionExpression',
];
const REFERENCES = ['TSTypeReference', 'TSInterfaceHeritage', 'TSImportType'];
const WRAPPERS = ['TSTypeAnnotation', 'TSParenthesizedType'];

/** The type of a node that is written inside `outer`. What has no annotation is `any`. */
export const within = (outer, node) => ({ node: node ?? { type: 'TSAnyKeyword' }, scope: outer.scope });
export const isFunction = ({ node }) => FUNCTIONS.includes(node.type);
export const parametersOf = (node) => node.typeParameters?.params ?? [];

function meaningOf(name, scope, space) {
  if (name.type === 'Identifier') return scope.lookUp(name.name, space);
  const last = (name.right ?? name.property).name;
  const outer = meaningOf(name.left ?? name.object, scope, space);
  return outer.module?.exported(last, space) ?? { foreign: `${outer.foreign ?? outer.name}.${last}` };
}

/** What a reference such as `Store<F>` names, with its arguments as `given`. Any other type gives nothing. */
export function referenceIn(type) {
  const { node, scope } = type;
  if (!REFERENCES.includes(node.type)) return undefined;
  const meaning =
    node.type === 'TSImportType'
      ? scope.module.imported({ source: node.source.value, name: node.qualifier.name }, 'type')
      : meaningOf(node.typeName ?? node.expression, scope, 'type');
  const given = (node.typeArguments?.params ?? []).map((argument) => within(type, argument));
  return { ...meaning, given };
}

/** The types of a constant or a function: one, or one for each overload. */
export function typesOfValue({ nodes, scope }) {
  return nodes.map((node) => within({ scope }, node.type === 'VariableDeclarator' ? node.id.typeAnnotation : node));
}

/** The same type without brackets, and with a type parameter or a `typeof` replaced by what it stands for. */
export function bare(type) {
  const { node, scope } = type;
  if (WRAPPERS.includes(node.type)) return bare(within(type, node.typeAnnotation));
  if (node.type === 'TSNamedTupleMember' && !node.optional) return bare(within(type, node.elementType));
  if (node.type === 'TSTypeQuery' && node.exprName.type !== 'TSImportType') {
    const value = meaningOf(node.exprName, scope, 'value');
    if (value.nodes?.length === 1) return bare(typesOfValue(value)[0]);
  }
  const reference = referenceIn(type);
  if (reference?.argument) return bare(reference.argument);
  return reference?.foreign === 'NoInfer' ? bare(reference.given[0]) : type;
}

/** The type that a declaration stands for, given a scope that has its type parameters. */
export function bodyOf(nodes, scope) {
  if (nodes[0].type === 'TSTypeAliasDeclaration') return { node: nodes[0].typeAnnotation, scope };
  return { node: nodes[0], merged: nodes, scope };
}

/** What a reference to one of our declarations stands for, with its arguments filled in. */
export function expanded({ nodes, scope: outer, given }) {
  let scope = outer;
  for (const [index, parameter] of parametersOf(nodes[0]).entries())
    scope = scope.with(parameter.name.name, { argument: given[index] ?? within({ scope }, parameter.default) });
  return bodyOf(nodes, scope);
}

/** The cases of a union, through any aliases of unions. Any other type is its own only case. */
export function casesOf(written) {
  const type = bare(written);
  if (type.node.type === 'TSUnionType') return type.node.types.flatMap((node) => casesOf(within(type, node)));
  const reference = referenceIn(type);
  const inner = reference?.nodes ? casesOf(expanded(reference)) : [];
  return inner.length > 1 ? inner : [type];
}

/** The value of a literal type such as `'box'`. */
export const literalOf = (type) => bare(type).node.literal?.value;

/**
 * An object type as `{ members, bases }`, with all that it extends merged in. `members` maps each public name to
 * `{ optional, readonly, types }`. `bases` are the parts that cannot be looked into, such as `Error`. A type that is
 * no object gives nothing.
 */
export function shapeOf(written) {
  const type = bare(written);
  const { node } = type;
  const reference = referenceIn(type);
  if (reference?.nodes) return shapeOf(expanded(reference));
  if (reference) return shapeOfUtility(reference);
  if (node.type === 'TSIntersectionType') return merge(node.types.map((part) => within(type, part)));
  if (node.type === 'TSTypeLiteral') return { members: membersIn(type, node.members), bases: [] };
  if (!['TSInterfaceDeclaration', 'ClassDeclaration'].includes(node.type)) return undefined;

  const nodes = type.merged ?? [node];
  const { members, bases } = merge(nodes.flatMap(parentsOf).map((parent) => within(type, parent)));
  const own = membersIn(
    type,
    nodes.flatMap(({ body }) => body.body),
  );
  return { members: new Map([...members, ...own]), bases };
}

function parentsOf(node) {
  if (!node.superClass) return node.extends ?? [];
  return [{ type: 'TSTypeReference', typeName: node.superClass, typeArguments: node.superTypeArguments }];
}

function merge(parts) {
  const members = new Map();
  const bases = [];
  for (const part of parts) {
    const shape = shapeOf(part) ?? { members: [], bases: [part] };
    bases.push(...shape.bases);
    for (const [name, member] of shape.members) {
      const optional = member.optional && (members.get(name)?.optional ?? true);
      members.set(name, { ...member, optional });
    }
  }
  return { members, bases };
}

const MODIFYING = new Map([
  ['Partial', { optional: true }],
  ['Required', { optional: false }],
  ['Readonly', { readonly: true }],
]);

function shapeOfUtility({ foreign, given: [source, keys] }) {
  const picking = ['Pick', 'Omit'].includes(foreign);
  if (!picking && !MODIFYING.has(foreign)) return undefined;
  const shape = shapeOf(source);
  if (!shape || shape.bases.length > 0) return undefined;
  const all = [...shape.members];
  if (!picking) {
    const modified = all.map(([name, member]) => [name, { ...member, ...MODIFYING.get(foreign) }]);
    return { members: new Map(modified), bases: [] };
  }
  const names = casesOf(keys).map(literalOf);
  if (names.includes(undefined)) return undefined;
  return { members: new Map(all.filter(([name]) => names.includes(name) === (foreign === 'Pick'))), bases: [] };
}

function keyOf({ type, key, parameters, static: isStatic }) {
  if (type === 'TSIndexSignature') return `[${parameters[0].typeAnnotation.typeAnnotation.type}]`;
  if (!key) return type === 'TSCallSignatureDeclaration' ? '()' : 'new()';
  const name = key.property ? `[${key.object.name}.${key.property.name}]` : String(key.name ?? key.value);
  return isStatic ? `static ${name}` : name;
}

function membersIn(outer, nodes) {
  const members = new Map();
  for (const node of nodes) {
    if (node.key?.type === 'PrivateIdentifier' || node.accessibility === 'private' || node.kind === 'set') continue;
    const name = keyOf(node);
    const signature = node.value ?? node;
    const hasSetter = nodes.some((other) => other.kind === 'set' && keyOf(other) === name);
    const readonly = node.kind === 'get' ? !hasSetter : Boolean(node.readonly);
    const overloads = members.get(name)?.types ?? [];
    const type = within(outer, annotationOf(node, signature));
    members.set(name, { optional: Boolean(node.optional), readonly, types: [...overloads, type] });
  }
  return members;
}

function annotationOf(member, signature) {
  if (member.kind === 'get') return signature.returnType;
  return FUNCTIONS.includes(signature.type) ? signature : member.typeAnnotation;
}
