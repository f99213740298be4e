// Finds the fields of objects that are spelt out within a type. They have comments, but no page of their own.
import { makeRecursiveVisitor } from 'typedoc';

/** The kinds of type in which TypeDoc lists no fields. A `readonly` array is a `typeOperator`. */
const UNLISTED = ['mapped', 'conditional', 'indexedAccess', 'typeOperator'];

/** Every field within a type, each followed by those within its own type. */
export function fieldsIn(type) {
  const own = new Set();
  const collect = ({ declaration }) => declaration.children?.forEach((field) => own.add(field));
  type?.visit(makeRecursiveVisitor({ reflection: collect }));
  return [...own].flatMap((field) => [field, ...fieldsIn(field.type)]);
}

/** The fields within a declaration whose comments TypeDoc's own page would leave out. */
export function unlistedFieldsOf({ type, children = [] }) {
  const parts = type?.types ?? [type];
  const unlisted = parts.filter((part) => UNLISTED.includes(part?.type)).flatMap(fieldsIn);
  const listed = [...children, ...parts.flatMap((part) => part?.declaration?.children ?? [])];
  return [...unlisted, ...listed.flatMap(unlistedFieldsOf)];
}
