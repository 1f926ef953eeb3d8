import { apiVersionOf } from '@coxswain/sdk';
import { toYamlDocuments } from '../../yaml-documents.ts';
import type { ChosenCrd } from './choose.ts';
import type { Step } from './landmarks.ts';
import { fieldNamed } from './shape.ts';
import type { Shape } from './shape.ts';

const POD_TEMPLATE = {
  spec: {
    restartPolicy: 'Never',
    containers: [{ name: 'main', image: 'busybox:1.37', command: ['sleep', '30'] }],
  },
};

function numberFor({ minimum, maximum, exclusiveMinimum }: Shape['schema']): number {
  const least = typeof minimum === 'number' ? minimum + Number(exclusiveMinimum === true) : 1;
  return Math.min(Math.max(least, 1), typeof maximum === 'number' ? maximum : Infinity);
}

/** The least that the shape demands, and whatever lies on `way`. A list or a map gets at most one item. */
function sampleOf(shape: Shape, way: readonly Step[] = []): unknown {
  const { schema } = shape;
  const [next, ...rest] = way;
  if (!next && schema.default != null) return schema.default;
  if (!next && Array.isArray(schema.enum) && schema.enum.length > 0) return schema.enum[0];
  switch (shape.is) {
    case 'object':
      return Object.fromEntries(
        shape.fields
          .filter((field) => field === next?.through || field.isRequired)
          .map((field) => [field.name, sampleOf(field.shape, field === next?.through ? rest : [])]),
      );
    case 'list':
      return next || schema.minItems ? [sampleOf(shape.item, rest)] : [];
    case 'map':
      return next || schema.minProperties ? { main: sampleOf(shape.item, rest) } : {};
    case 'podTemplate':
      return POD_TEMPLATE;
    case 'string':
      return schema.format === 'date-time' ? '2030-01-01T00:00:00Z' : 'example';
    case 'number':
    case 'intOrString':
      return numberFor(schema);
    case 'boolean':
      return false;
    case 'anything':
      return {};
  }
}

/** The text of `example.yaml`. `way` leads from the spec to the pod template that it fills. */
export function sampleSourceOf({ resource, root }: ChosenCrd, way: readonly Step[] | undefined): string {
  const spec = fieldNamed(root, 'spec');
  const sample = {
    ...(sampleOf(root) as object),
    apiVersion: apiVersionOf(resource),
    kind: resource.kind,
    metadata: { name: 'example' },
    spec: spec ? sampleOf(spec.shape, way) : {},
    status: undefined,
  };
  const { apiVersion, kind, metadata, ...rest } = sample;
  const heading =
    '# Made from the required fields of the CRD. Its patterns and rules may ask for other values.';
  return toYamlDocuments([{ apiVersion, kind, metadata, ...rest }]).replace('---', heading);
}
