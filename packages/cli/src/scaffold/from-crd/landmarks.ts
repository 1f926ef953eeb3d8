// Finds in a schema what a starting plugin can use: pod templates, a suspend field and conditions.
import { extraFieldsOfConditions, fieldNamed } from './shape.ts';
import type { Field, Shape } from './shape.ts';
import { isIdentifier } from './source-text.ts';

/** One step down a schema, to `shape`: through a field, or to each item of a list or a map. */
export interface Step {
  through: Field | 'list' | 'map';
  shape: Shape;
}

export interface Landmarks {
  /** The way from the spec to each pod template. */
  templates: Step[][];
  suspendField: string | undefined;
  hasConditions: boolean;
  /** The API server refuses a status that lacks one of these. */
  requiredInStatus: string[];
}

const SUSPEND_NAMES = ['suspend', 'suspended', 'paused'];

function stepsFrom(shape: Shape): Step[] {
  if (shape.is === 'object') return shape.fields.map((field) => ({ through: field, shape: field.shape }));
  return shape.is === 'list' || shape.is === 'map' ? [{ through: shape.is, shape: shape.item }] : [];
}

function templatesIn(shape: Shape): Step[][] {
  if (shape.is === 'podTemplate') return [[]];
  return stepsFrom(shape).flatMap((step) => templatesIn(step.shape).map((rest) => [step, ...rest]));
}

function suspendNameIn(shape: Shape): string | undefined {
  return SUSPEND_NAMES.find((name) => fieldNamed(shape, name)?.shape.is === 'boolean');
}

/** One that lies deeper than `spec.runPolicy.suspend` belongs to a template of something else. */
function suspendFieldIn(spec: Shape): string | undefined {
  const inner = spec.is === 'object' ? spec.fields.filter(({ name }) => isIdentifier(name)) : [];
  return [{ path: 'spec', shape: spec }, ...inner.map(({ name, shape }) => ({ path: `spec.${name}`, shape }))]
    .flatMap(({ path, shape }) => {
      const name = suspendNameIn(shape);
      return name ? `${path}.${name}` : [];
    })
    .at(0);
}

export function landmarksOf(root: Shape): Landmarks {
  const [spec, status] = [fieldNamed(root, 'spec')?.shape, fieldNamed(root, 'status')?.shape];
  const hasConditions = extraFieldsOfConditions(fieldNamed(status, 'conditions')?.shape) !== undefined;
  return {
    templates: spec ? templatesIn(spec) : [],
    suspendField: spec && suspendFieldIn(spec),
    hasConditions,
    requiredInStatus: (status?.is === 'object' ? status.fields : [])
      .filter(
        ({ name, isRequired, hasDefault }) =>
          isRequired && !hasDefault && !(hasConditions && name === 'conditions'),
      )
      .map(({ name }) => name),
  };
}
