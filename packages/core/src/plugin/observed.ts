import type { ChildKind, Context, KubeObject, Observed, Problem } from '@coxswain/sdk';
import type { OwnedChildren } from './owned-children.ts';

export interface ObservedParts {
  context: Context;
  suspended: boolean;
  owned: OwnedChildren;
  problems: readonly Problem[];
  borrowed(kind: ChildKind, name: string): KubeObject | undefined;
  randomBytes(length: number): Uint8Array;
}

export function observedFrom(parts: ObservedParts): Observed {
  const { context, owned } = parts;
  return {
    ...context,
    suspended: parts.suspended,
    problems: parts.problems,
    children: <C extends KubeObject>(kind: ChildKind<C>) => owned.ofKind(kind) as readonly C[],
    child: <C extends KubeObject>(kind: ChildKind<C>, name: string) =>
      owned.named(kind, name) as C | undefined,
    borrowed: <C extends KubeObject>(kind: ChildKind<C>, name: string) =>
      parts.borrowed(kind, name) as C | undefined,
    randomBytes: (length) => parts.randomBytes(length),
  };
}
