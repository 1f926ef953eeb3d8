// The built-in types whose schema in a CRD cannot be the one that the API server publishes for itself.
import { schema } from '@coxswain/sdk';
import type { Schema } from '@coxswain/sdk';
import type { JsonSchema } from '../../plugin/json-schema.ts';

const intOrString: JsonSchema = {
  anyOf: [{ type: 'integer' }, { type: 'string' }],
  'x-kubernetes-int-or-string': true,
};

const NUMBER = String.raw`(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))`;
const DNS_LABEL = '[a-z0-9]([-a-z0-9]*[a-z0-9])?';

export const ownTypes: Record<string, JsonSchema | Schema> = {
  IntOrString: intOrString,
  Quantity: { ...intOrString, pattern: `^${NUMBER}(([KMGTPE]i)|[numkMGTPE]|([eE]${NUMBER}))?$` },
  Time: schema.time(),
  // A template's metadata is what its author may choose. The rest belongs to the API server.
  ObjectMeta: schema.partial({
    annotations: schema.map(schema.string()),
    finalizers: schema.list(schema.string()),
    labels: schema.map(schema.string()),
    name: schema.string(),
    namespace: schema.string(),
  }),
  // Built-in kinds check their conditions in code, so these bounds are not published.
  Condition: schema.object({
    type: schema.string({
      description: 'What the condition is about.',
      maxLength: 316,
      pattern: String.raw`^(${DNS_LABEL}(\.${DNS_LABEL})*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$`,
    }),
    status: schema.oneOf(['True', 'False', 'Unknown'], { description: 'Whether it holds.' }),
    reason: schema.string({
      description: 'Why, as one word for programs.',
      minLength: 1,
      maxLength: 1024,
      pattern: '^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$',
    }),
    message: schema.string({ description: 'Why, for people.', maxLength: 32768 }),
    lastTransitionTime: schema.time({ description: 'When the status last changed.' }),
    observedGeneration: schema.optional(
      schema.int64({ description: 'The generation of the object that it was derived from.', minimum: 0 }),
    ),
  }),
};
