import * as box from '@sinclair/typebox';
import { having, hook, optional, text } from './checks.ts';

const milliseconds = optional(box.Number({ minimum: 0, expected: 'a number that is not negative' }));

export const lifecycle = optional(
  having({ controllerLagMs: milliseconds, nameReuseDelayMs: milliseconds, reportsSuspended: hook }),
);

export const kind = having(
  { group: text, version: text, kind: text, plural: text, lifecycle },
  'a kind, such as jobs from the sdk',
);
