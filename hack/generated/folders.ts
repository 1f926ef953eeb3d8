import { builtInPlugins } from '../../packages/cli/src/plugins.ts';
import { apiReports } from './api-report.ts';
import { crdReferences } from './crd-reference.ts';

export const GENERATED = new Map([
  ['api', { target: 'api', files: apiReports }],
  ['docs/reference', { target: 'reference', files: () => crdReferences(builtInPlugins) }],
]);
