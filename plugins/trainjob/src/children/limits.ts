// Some parts of a TrainJob and its runtime are copied many times, so a small input could make a huge JobSet.
// The API server would refuse such a JobSet, and these checks do so before the work is done.
import type { JobSetSpec } from '@coxswain/plugin-jobset';
import { buildError } from '../build-error.ts';
import { INITIALIZERS, NODE } from '../names.ts';
import type { TrainJob } from '../resource.ts';
import { containerOf, jobsOf, jobsWithAncestor } from '../build/jobs.ts';

const MAX_REQUEST_BYTES = 3 * 1024 * 1024;
const MAX_DNS_NAME_LENGTH = 253;

export function checkOverrideSizes(spec: JobSetSpec, { trainer, initializer }: TrainJob['spec']): void {
  const check = (field: string, overrides: object = {}, ancestor: string, container: string): void => {
    const copies = jobsWithAncestor(spec, ancestor).filter((job) => containerOf(job, container)).length;
    if (copies > 1 && copies * JSON.stringify(overrides).length > MAX_REQUEST_BYTES) {
      throw buildError(
        `${field} is too large: with a copy in each of the runtime's ${copies} ${ancestor} jobs, the JobSet would exceed 3 MiB`,
      );
    }
  };
  check('spec.trainer', trainer, 'trainer', NODE);
  for (const { field, name } of INITIALIZERS)
    check(`spec.initializer.${field}`, initializer?.[field], name, name);
}

export function checkNameLengths(spec: JobSetSpec): void {
  const check = (field: string, name = ''): void => {
    if (name.length > MAX_DNS_NAME_LENGTH) {
      throw buildError(`the runtime's spec.template.spec.${field} is too long to be part of a host name`);
    }
  };
  check('network.subdomain', spec.network?.subdomain);
  for (const [index, { name }] of jobsOf(spec).entries()) check(`replicatedJobs[${index}].name`, name);
}
