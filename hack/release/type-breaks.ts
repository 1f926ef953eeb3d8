// The compiler's own assignability cannot judge two versions of an API. It lets an optional field vanish, lets a
// method narrow its parameters, and holds two classes with private fields to be unrelated. So the types are walked.
import ts from 'typescript';

/** One version of the code, and whether it is the released one. */
interface Side {
  program: ts.Program;
  checker: ts.TypeChecker;
  isReleased: boolean;
}

/** Values of the types on one side are used where the other side's types are expected. */
interface Flow {
  from: Side;
  to: Side;
  known: Map<ts.Type, Map<ts.Type, string[]>>;
  back: Flow;
}

const { TypeFlags, SymbolFlags } = ts;
const STRUCTURED = TypeFlags.Object | TypeFlags.Intersection;
const ABSENT = TypeFlags.Undefined | TypeFlags.Null;
const IN_FULL = ts.TypeFormatFlags.NoTruncation | ts.TypeFormatFlags.InTypeAlias;

const under = (path: string, breaks: string[]): string[] => breaks.map((text) => path + text);
const membersOf = (type: ts.Type): ts.Type[] => (type.isUnion() ? type.types : [type]);
const isOptional = (symbol: ts.Symbol): boolean => (symbol.flags & SymbolFlags.Optional) !== 0;

function isForeign(symbol: ts.Symbol | undefined): boolean {
  return symbol?.declarations?.[0]?.getSourceFile().fileName.includes('/node_modules/') ?? false;
}

function hasModifier(declaration: ts.Declaration | undefined, modifier: ts.ModifierFlags): boolean {
  return declaration !== undefined && (ts.getCombinedModifierFlags(declaration) & modifier) !== 0;
}

function gains(before: ts.Symbol, after: ts.Symbol, modifier: ts.ModifierFlags): boolean {
  return hasModifier(after.valueDeclaration, modifier) && !hasModifier(before.valueDeclaration, modifier);
}

/** Its place in the list that declares it. */
function positionOf({ symbol }: ts.TypeParameter): number {
  const [node] = symbol.declarations ?? [];
  const { typeParameters = [] } = (node?.parent ?? {}) as { typeParameters?: readonly unknown[] };
  return typeParameters.indexOf(node);
}

function isPrivate({ valueDeclaration, name }: ts.Symbol): boolean {
  return (
    name.startsWith('#') || hasModifier(valueDeclaration, ts.ModifierFlags.NonPublicAccessibilityModifier)
  );
}

function fieldsOf({ program }: Side, type: ts.Type): Map<string, ts.Symbol> {
  const isBuiltIn = ({ declarations = [] }: ts.Symbol): boolean =>
    declarations.some((each) => program.isSourceFileDefaultLibrary(each.getSourceFile()));
  // The name of a field whose key is a symbol ends in a number, which differs from one program to the next.
  const nameOf = ({ name }: ts.Symbol): string => name.replace(/@\d+$/, '');
  const fields = type.getProperties();
  return new Map(
    fields.filter((each) => !isPrivate(each) && !isBuiltIn(each)).map((each) => [nameOf(each), each]),
  );
}

function mismatch({ from, to }: Flow, given: ts.Type, expected: ts.Type): string[] {
  const texts = [from.checker.typeToString(given), to.checker.typeToString(expected)];
  return [`: was ${(from.isReleased ? texts : texts.toReversed()).join(', and is now ')}`];
}

/** Each entry is the path to a place where `given` does not fit `expected`, and the cause. */
function breaksOf(flow: Flow, given: ts.Type, expected: ts.Type): string[] {
  const known = flow.known.get(given) ?? new Map<ts.Type, string[]>();
  flow.known.set(given, known);
  if (!known.has(expected)) {
    // A type that contains itself fits there if it fits everywhere else.
    known.set(expected, []);
    known.set(expected, compare(flow, given, expected));
  }
  return known.get(expected) ?? [];
}

function compare(flow: Flow, given: ts.Type, expected: ts.Type): string[] {
  const { from, to } = flow;
  if (expected.flags & (TypeFlags.Any | TypeFlags.Unknown) || given.flags & TypeFlags.Never) return [];
  if (given.flags & TypeFlags.Any) return from.isReleased ? mismatch(flow, given, expected) : [];
  if (given.isUnion() || expected.isUnion()) return compareUnions(flow, given, expected);
  if (given.flags & STRUCTURED && expected.flags & STRUCTURED) return compareObjects(flow, given, expected);
  if (given.flags & STRUCTURED && expected.flags & TypeFlags.NonPrimitive) return [];
  if (given.isTypeParameter() && expected.isTypeParameter())
    return positionOf(given) === positionOf(expected) ? [] : mismatch(flow, given, expected);
  // What is left is a primitive, or a type that is computed from a type parameter and can only be read as text.
  const spellings = [given, from.checker.getBaseTypeOfLiteralType(given)].map((type) =>
    from.checker.typeToString(type, undefined, IN_FULL),
  );
  const fits = spellings.includes(to.checker.typeToString(expected, undefined, IN_FULL));
  return fits ? [] : mismatch(flow, given, expected);
}

function compareUnions(flow: Flow, given: ts.Type, expected: ts.Type): string[] {
  const present = (type: ts.Type): ts.Type[] => membersOf(type).filter(({ flags }) => !(flags & ABSENT));
  const fits = (member: ts.Type, choice: ts.Type): boolean => breaksOf(flow, member, choice).length === 0;
  const unfit = membersOf(given).filter(
    (member) => !membersOf(expected).some((choice) => fits(member, choice)),
  );
  if (unfit.length === 0) return [];
  if (unfit.some(({ flags }) => flags & ABSENT)) return mismatch(flow, given, expected);

  const choices = present(expected);
  if (choices.length === 1 && unfit.length === 1) return breaksOf(flow, unfit[0]!, choices[0]!);
  // A set of names or of variants may grow, as Kubernetes' own do.
  const hasOnlyGrown =
    flow.to.isReleased &&
    choices.length > 1 &&
    choices.every(({ flags }) => flags & (TypeFlags.StringLiteral | STRUCTURED)) &&
    choices.every((choice) => present(given).some((member) => fits(member, choice)));
  return hasOnlyGrown ? [] : mismatch(flow, given, expected);
}

/** The name of a class or interface of TypeScript's own or of a dependency, whose inside is not ours to promise. */
function foreignNameOf(type: ts.Type): string | undefined {
  const symbol = type.getSymbol();
  return symbol && symbol.flags & (SymbolFlags.Class | SymbolFlags.Interface) && isForeign(symbol)
    ? symbol.name
    : undefined;
}

function compareForeign(flow: Flow, given: ts.Type, expected: ts.Type): string[] {
  const [name, wanted] = [foreignNameOf(given), foreignNameOf(expected)];
  const isList = flow.from.checker.isArrayType(given);
  if (name !== wanted && !(isList && (wanted === 'ReadonlyArray' || wanted === 'Iterable')))
    return mismatch(flow, given, expected);
  const argumentsOf = ({ checker }: Side, type: ts.Type): readonly ts.Type[] =>
    (type as ts.ObjectType).objectFlags & ts.ObjectFlags.Reference
      ? checker.getTypeArguments(type as ts.TypeReference)
      : [];
  const expectedArguments = argumentsOf(flow.to, expected);
  return argumentsOf(flow.from, given).flatMap((argument, index) =>
    expectedArguments[index] ? under('[]', breaksOf(flow, argument, expectedArguments[index])) : [],
  );
}

function compareObjects(flow: Flow, given: ts.Type, expected: ts.Type): string[] {
  const { from, to } = flow;
  if (foreignNameOf(expected)) return compareForeign(flow, given, expected);
  // Nobody can imitate a class with private fields, so a program only passes on what this build gave it.
  if (from.isReleased && given.getProperties().some(isPrivate)) return breaksOf(flow.back, expected, given);

  const [givenFields, expectedFields] = [fieldsOf(from, given), fieldsOf(to, expected)];
  const [released, current] = from.isReleased ? [givenFields, expectedFields] : [expectedFields, givenFields];
  const breaks = [...released.keys()].filter((name) => !current.has(name)).map((name) => `.${name}: is gone`);
  for (const [name, wanted] of expectedFields) {
    const field = givenFields.get(name);
    if (from.isReleased && !isOptional(wanted) && (!field || isOptional(field))) {
      breaks.push(`.${name}: is now required`);
    } else if (field) {
      if (to.isReleased && gains(wanted, field, ts.ModifierFlags.Readonly))
        breaks.push(`.${name}: is now read-only`);
      const types = [from.checker.getTypeOfSymbol(field), to.checker.getTypeOfSymbol(wanted)] as const;
      breaks.push(...under(`.${name}`, breaksOf(flow, ...types)));
    }
  }
  for (const kind of [ts.IndexKind.String, ts.IndexKind.Number]) {
    const value = from.checker.getIndexTypeOfType(given, kind);
    const wanted = to.checker.getIndexTypeOfType(expected, kind);
    if (value && wanted) breaks.push(...under('[]', breaksOf(flow, value, wanted)));
    else if (from.isReleased ? value : wanted) breaks.push('[]: is gone');
  }
  for (const kind of [ts.SignatureKind.Call, ts.SignatureKind.Construct]) {
    const offered = from.checker.getSignaturesOfType(given, kind);
    for (const wanted of to.checker.getSignaturesOfType(expected, kind)) {
      const attempts = offered.map((signature) => compareSignatures(flow, signature, wanted));
      if (!attempts.some(({ length }) => length === 0)) breaks.push(...(attempts[0] ?? ['(): is gone']));
    }
  }
  return breaks;
}

function compareSignatures(flow: Flow, given: ts.Signature, expected: ts.Signature): string[] {
  const { from, to } = flow;
  const isRequired = ({ checker }: Side, { valueDeclaration: node }: ts.Symbol): boolean =>
    !(node && ts.isParameter(node) && (node.dotDotDotToken ?? checker.isOptionalParameter(node)));
  const repeats = ({ valueDeclaration: node }: ts.Symbol): boolean =>
    node !== undefined && ts.isParameter(node) && node.dotDotDotToken !== undefined;
  if (hasModifier(expected.declaration, ts.ModifierFlags.Private)) return [];
  if (hasModifier(given.declaration, ts.ModifierFlags.Private)) return ['(): is now private'];

  const breaks = compareBounds(flow.back, expected.typeParameters, given.typeParameters);
  for (let index = 0; index < Math.max(given.parameters.length, expected.parameters.length); index++) {
    const [taken, passed] = [given.parameters[index], expected.parameters[index]];
    const path = `(argument ${index + 1})`;
    if (!taken) {
      if (to.isReleased) breaks.push(`${path}: is gone`);
    } else if (isRequired(from, taken) && !(passed && isRequired(to, passed))) {
      breaks.push(`${path}: ${to.isReleased ? 'is now required' : 'may now be missing'}`);
    } else if (passed) {
      if (repeats(passed) && !repeats(taken)) breaks.push(`${path}: no longer repeats`);
      const types = [
        expected.getTypeParameterAtPosition(index),
        given.getTypeParameterAtPosition(index),
      ] as const;
      breaks.push(...under(path, breaksOf(flow.back, ...types)));
    }
  }
  const guarded = from.checker.getTypePredicateOfSignature(given)?.type;
  const promised = to.checker.getTypePredicateOfSignature(expected)?.type;
  if (promised)
    breaks.push(
      ...under('()', guarded ? breaksOf(flow, guarded, promised) : [': no longer narrows its argument']),
    );
  const result = expected.getReturnType();
  if (result.flags & TypeFlags.Void) return breaks;
  return [...breaks, ...under('()', breaksOf(flow, given.getReturnType(), result))];
}

/** Every type argument that `given` allows must still be allowed, and be enough. */
function compareBounds(
  flow: Flow,
  given: readonly ts.Type[] = [],
  expected: readonly ts.Type[] = [],
): string[] {
  return Array.from({ length: Math.max(given.length, expected.length) }, (_, index) => {
    const [before, after, path] = [given[index], expected[index], `<type argument ${index + 1}>`];
    if (!after) return [`${path}: is gone`];
    if (!after.getDefault() && (!before || before.getDefault())) return [`${path}: is now required`];
    const bound = after.getConstraint();
    if (!before || !bound) return [];
    return under(path, breaksOf(flow, before.getConstraint() ?? flow.from.checker.getUnknownType(), bound));
  }).flat();
}

function exportsOf({ program, checker }: Side, file: string): Map<string, ts.Symbol> {
  const source = program.getSourceFile(file);
  const module = source && checker.getSymbolAtLocation(source);
  if (!module) throw new Error(`${file} is no module`);
  const original = (symbol: ts.Symbol): ts.Symbol =>
    symbol.flags & SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
  return new Map(checker.getExportsOfModule(module).map((symbol) => [symbol.name, original(symbol)]));
}

function typeParametersOf({ checker }: Side, { declarations }: ts.Symbol): ts.Type[] {
  const declaration = declarations?.[0] as ts.DeclarationWithTypeParameters;
  return ts.getEffectiveTypeParameterDeclarations(declaration).map((node) => checker.getTypeAtLocation(node));
}

function compareExports(upwards: Flow, before: ts.Symbol, after: ts.Symbol | undefined): string[] {
  const { from: released, to: current, back: downwards } = upwards;
  const [isValue, isType] = [before.flags & SymbolFlags.Value, before.flags & SymbolFlags.Type];
  if (
    !after ||
    (isValue && !(after.flags & SymbolFlags.Value)) ||
    (isType && !(after.flags & SymbolFlags.Type))
  )
    return [': is gone'];
  const breaks = gains(before, after, ts.ModifierFlags.Abstract) ? [': is now abstract'] : [];
  if (isValue) {
    const types = [current.checker.getTypeOfSymbol(after), released.checker.getTypeOfSymbol(before)] as const;
    breaks.push(...breaksOf(downwards, ...types));
  }
  if (isType) {
    const was = released.checker.getDeclaredTypeOfSymbol(before);
    const is = current.checker.getDeclaredTypeOfSymbol(after);
    // A program may both make and read values of a type that it can name.
    breaks.push(...breaksOf(upwards, was, is), ...breaksOf(downwards, is, was));
    breaks.push(
      ...compareBounds(upwards, typeParametersOf(released, before), typeParametersOf(current, after)),
    );
  }
  return [...new Set(breaks)];
}

/**
 * Gives a function that lists what would stop a program from compiling, were one file of `released` swapped for
 * one of `current`. `names` narrows it to some of the exports.
 */
export function typeBreaksBetween(
  released: ts.Program,
  current: ts.Program,
): (releasedFile: string, currentFile: string, names?: string[]) => string[] {
  const from: Side = { program: released, checker: released.getTypeChecker(), isReleased: true };
  const to: Side = { program: current, checker: current.getTypeChecker(), isReleased: false };
  const upwards = { from, to, known: new Map() } as Flow;
  upwards.back = { from: to, to: from, known: new Map(), back: upwards };
  return (releasedFile, currentFile, names) => {
    const now = exportsOf(to, currentFile);
    return [...exportsOf(from, releasedFile)]
      .filter(([name]) => names?.includes(name) ?? true)
      .flatMap(([name, symbol]) => under(name, compareExports(upwards, symbol, now.get(name))))
      .sort();
  };
}
