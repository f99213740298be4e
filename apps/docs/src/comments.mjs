// Finds the public names that have no comment.
import { ReflectionKind } from 'typedoc';

const NAMED = [
  ReflectionKind.Namespace,
  ReflectionKind.Enum,
  ReflectionKind.EnumMember,
  ReflectionKind.Variable,
  ReflectionKind.Function,
  ReflectionKind.Class,
  ReflectionKind.Interface,
  ReflectionKind.TypeAlias,
  ReflectionKind.Property,
  ReflectionKind.Method,
  ReflectionKind.Accessor,
];

/** The comment of a declaration. TypeDoc keeps that of a function or a getter with its signature. */
export function commentOf(reflection) {
  const holders = [reflection, ...reflection.getAllSignatures(), ...(reflection.type?.declaration?.signatures ?? [])];
  return holders.map(({ comment }) => comment).find((comment) => comment?.summary.some(({ text }) => text.trim()));
}

/** A field of an object that is spelt out in a function's parameters or result is explained by the function's comment. */
function isInSignature(reflection) {
  if (!reflection) return false;
  return (
    reflection.kindOf([ReflectionKind.SomeSignature, ReflectionKind.TypeParameter]) || isInSignature(reflection.parent)
  );
}

/** A sentence for each export, member, option, port and component field that has no comment. */
export function uncommentedNames(project) {
  const bare = project.getReflectionsByKind(NAMED.reduce((all, kind) => all | kind)).filter((reflection) => {
    // An inherited member is reported where it is declared.
    if (reflection.inheritedFrom?.reflection) return false;
    return !isInSignature(reflection) && !commentOf(reflection);
  });
  const nameOf = (reflection) => reflection.getFullName().replaceAll('.__type', '');
  return [...new Set(bare.map((reflection) => `${nameOf(reflection)} is public, and has no doc comment.`))];
}
