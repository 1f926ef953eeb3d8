import { loadOptionalPlugins } from '../../packages/cli/src/optional-plugins.ts';
import { builtInPlugins } from '../../packages/cli/src/plugins.ts';
import { apiReports } from './api-report.ts';
import { crdReferences } from './crd-reference.ts';

const optionalPlugins = await loadOptionalPlugins();

export const GENERATED = new Map([
  ['api', { target: 'api', files: apiReports }],
  [
    'docs/reference',
    { target: 'reference', files: () => crdReferences([...builtInPlugins, ...optionalPlugins]) },
  ],
]);
