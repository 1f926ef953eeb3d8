/** A value, and the lines on which it and its parts were written. */
export interface Located {
  value: unknown;
  line: number;
  /** By key, or by index as text. */
  parts?: Map<string, Located>;
}

/** Keys may hold dots, so the longest one that fits is taken. */
function firstStepOf(field: string, parts: Map<string, Located>): [part: Located, rest: string] | undefined {
  const bracketed = /^\[([^\]]*)\]\.?/.exec(field);
  if (bracketed) {
    const part = parts.get(bracketed[1] ?? '');
    return part && [part, field.slice(bracketed[0].length)];
  }
  for (const { index } of [...field.slice(0, 512).matchAll(/[.[]|$/g)].reverse()) {
    const part = parts.get(field.slice(0, index));
    if (part) return [part, field.slice(index).replace(/^\./, '')];
  }
  return undefined;
}

/** The line of a field such as `spec.jobs[0].name`, or of the nearest thing around it that was written. */
export function lineOf(located: Located, field: string): number {
  const step = field && located.parts && firstStepOf(field, located.parts);
  return step ? lineOf(...step) : located.line;
}

function* everyPart(located: Located): Generator<Located> {
  yield located;
  for (const part of located.parts?.values() ?? []) yield* everyPart(part);
}

function partAt(located: Located, field: string): Located | undefined {
  if (field === '') return located;
  const step = located.parts && firstStepOf(field, located.parts);
  return step && partAt(...step);
}

/** The line of the one place, at any depth, that has a field such as `containers[0].name`. */
export function lineOfOnly(located: Located, field: string): number | undefined {
  const lines = new Set(everyPart(located).map((part) => partAt(part, field)?.line));
  lines.delete(undefined);
  return lines.size === 1 ? [...lines][0] : undefined;
}
