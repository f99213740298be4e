// Mends the types that TypeDoc would show incomplete, or spelt out beyond reading.
import { Converter, ReflectionFlag, ReflectionKind } from 'typedoc';
import ts from 'typescript';

const UNNAMED = /^(__namedParameters|[{[])/;
const NAMES_BY_TYPE = { Vec3: 'vector', Quat: 'rotation', Mat3: 'matrix', Pick: 'options' };

/**
 * A declaration file writes an inferred type as `import("...").Contract<...>`, and TypeDoc drops the arguments of such a
 * type. They hold a plugin's options and ports, and a component's fields.
 */
function keepTypeArguments(context, reflection) {
  const node = context.getSymbolFromReflection(reflection)?.valueDeclaration?.type;
  if (!node || !ts.isImportTypeNode(node) || !node.typeArguments || reflection.type?.type !== 'reference') return;
  const scope = context.withScope(reflection);
  reflection.type.typeArguments = node.typeArguments.map((argument) => context.converter.convertType(scope, argument));
}

/** A declaration file cannot tell an arrow function from any other constant, and TypeDoc would list it as a variable. */
function treatArrowsAsFunctions(context, reflection) {
  const { signatures, children } = reflection.type?.declaration ?? {};
  if (!reflection.kindOf(ReflectionKind.Variable) || !signatures || children) return;
  for (const signature of signatures) Object.assign(signature, { name: reflection.name, parent: reflection });
  signatures[0].comment = reflection.comment;
  reflection.setFlag(ReflectionFlag.Const, false);
  Object.assign(reflection, { kind: ReflectionKind.Function, signatures, type: undefined, comment: undefined });
}

/** A parameter that is taken apart, as in `grow({ min, max }: Box)`, has no name. This calls it after its type. */
export function nameParameters(project) {
  const unnamed = project.getReflectionsByKind(ReflectionKind.Parameter).filter(({ name }) => UNNAMED.test(name));
  for (const parameter of unnamed) {
    const typeName = parameter.type?.name ?? 'options';
    const lastWord = /[A-Z]?[^A-Z]*$/.exec(typeName)[0].toLowerCase();
    parameter.name = NAMES_BY_TYPE[typeName] ?? lastWord;
  }
}

/** The compiler expands every alias and default in an inherited method, so this shows it as it was declared. */
export function shortenInheritedMethods(project) {
  for (const signature of project.getReflectionsByKind(ReflectionKind.CallSignature)) {
    const declared = signature.inheritedFrom?.reflection?.signatures;
    if (declared?.length !== 1) continue;
    const [{ type, parameters, typeParameters }] = declared;
    signature.type = type;
    for (const [index, one] of (signature.parameters ?? []).entries()) one.type = parameters[index].type;
    for (const [index, one] of (signature.typeParameters ?? []).entries()) one.type = typeParameters[index].type;
  }
}

export function mendDeclarations(app) {
  app.converter.on(Converter.EVENT_CREATE_DECLARATION, treatArrowsAsFunctions);
  app.converter.on(Converter.EVENT_CREATE_DECLARATION, keepTypeArguments);
}
