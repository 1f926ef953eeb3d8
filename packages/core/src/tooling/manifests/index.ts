export { crdOf, crdsOf } from './crds.ts';
export { applySchema } from './apply-schema.ts';
export type { SchemaResult } from './apply/create.ts';
