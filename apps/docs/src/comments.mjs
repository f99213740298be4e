// Finds the public names that have no comment.
import { Comment, Converter, ReflectionKind } from 'typedoc';
import { isPlugin } from './packages.mjs';

const NAMED = [
  ReflectionKind.Module,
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

/** TypeDoc would give a class or an interface that has no comment the comment of the one that it extends. */
export function keepCommentsApart(app) {
  app.converter.on(Converter.EVENT_RESOLVE_BEGIN, ({ project }) => {
    for (const one of project.getReflectionsByKind(ReflectionKind.ClassOrInterface)) one.comment ??= new Comment();
  });
}

/** The function or the type parameter in which a field is spelt out, if there is one. The outermost counts. */
function signatureAround(reflection) {
  if (!reflection) return undefined;
  const isSignature = reflection.kindOf([ReflectionKind.SomeSignature, ReflectionKind.TypeParameter]);
  return signatureAround(reflection.parent) ?? (isSignature ? reflection : undefined);
}

/** A field of an object that is spelt out in a function's parameters or result may be left to the function's comment. */
function isExplainedByFunction(field) {
  const signature = signatureAround(field);
  if (!signature) return false;
  if (signature.kindOf(ReflectionKind.TypeParameter)) return true;
  // The signature of a field that holds a function belongs to that field's type.
  const { parent } = signature;
  const holder = parent.kindOf(ReflectionKind.TypeLiteral) ? parent.parent : parent;
  if (holder.inheritedFrom?.reflection) return true;
  const text = Comment.combineDisplayParts(commentOf(holder)?.summary);
  return text.split(/\W+/).includes(field.name);
}

/** The path to a declaration, without the steps that TypeDoc adds for signatures and for types that have no name. */
function nameOf(reflection) {
  const { name, parent } = reflection;
  if (parent.isProject()) return name;
  const isAdded = name === '__type' || reflection.kindOf(ReflectionKind.SomeSignature);
  return isAdded ? nameOf(parent) : `${nameOf(parent)}.${name}`;
}

/** A sentence for each export, member, option, port and component field that has no comment. */
export function uncommentedNames(project) {
  const bare = project.getReflectionsByKind(NAMED.reduce((all, kind) => all | kind)).filter((reflection) => {
    // A plugin's module is explained by its contract.
    if (isPlugin(reflection)) return false;
    // An inherited member is reported where it is declared.
    if (reflection.inheritedFrom?.reflection) return false;
    return !isExplainedByFunction(reflection) && !commentOf(reflection);
  });
  return [...new Set(bare.map((reflection) => `${nameOf(reflection)} is public, and has no doc comment.`))];
}

/** A sentence for each console command whose `help` is empty. */
export function unexplainedCommands({ contracts }) {
  const commands = [...contracts.values()].flatMap((contract) => contract.commands.map(({ value }) => value));
  const bare = commands.filter(({ help }) => !help?.trim());
  return bare.map(({ name, plugin }) => `The command "${name}" of the plugin "${plugin}" has no help.`);
}
