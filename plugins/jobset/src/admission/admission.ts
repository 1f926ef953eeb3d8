import type { Admission } from '@coxswain/sdk';
import type { JobSet } from '../resource.ts';
import { checkCreate } from './create.ts';
import { applyDefaults } from './defaults.ts';
import { keepWhatIsStored } from './reapply.ts';
import { checkUpdate } from './update.ts';

export const admission: Admission<JobSet> = {
  defaults: (draft, { previous }) => (previous ? keepWhatIsStored(draft, previous) : applyDefaults(draft)),
  validate: (jobSet, context) =>
    context.previous ? checkUpdate(jobSet, context.previous, context) : checkCreate(jobSet, context),
  mutating: { name: 'mjobset.kb.io', path: '/mutate-jobset-x-k8s-io-v1alpha2-jobset' },
  validating: { name: 'vjobset.kb.io', path: '/validate-jobset-x-k8s-io-v1alpha2-jobset' },
};
