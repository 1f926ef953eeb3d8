import { isJsonObject } from '@coxswain/sdk';
import * as box from '@sinclair/typebox';
import { callable, having, hook, listOf, must, optional, text } from './checks.ts';

const milliseconds = optional(box.Number({ minimum: 0, expected: 'a number that is not negative' }));

const completeScale = must(
  "an object with a field, an isIdle and an isRolledOut, since its type is 'scale'",
  (value) =>
    !isJsonObject(value) ||
    value.type !== 'scale' ||
    (typeof value.field === 'string' &&
      [value.isIdle, value.isRolledOut].every((each) => typeof each === 'function')),
);

export const lifecycle = optional(
  box.Intersect([
    having({
      controllerLagMs: milliseconds,
      nameReuseDelayMs: milliseconds,
      reportsSuspended: hook,
      isObserved: hook,
      isDisrupted: hook,
      isReplaceable: hook,
      stopsWith: hook,
      immutable: optional(listOf(text)),
      stuckPods: optional(having({ labelSelector: text, find: callable })),
    }),
    completeScale,
  ]),
);

export const podRecognition = optional(having({ labelSelector: text, childOf: callable }));

export const kind = having(
  { group: text, version: text, kind: text, plural: text, lifecycle, pods: podRecognition },
  'a kind, such as jobs from the sdk',
);
