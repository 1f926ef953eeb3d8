import { GROUP, VERSION } from '../names.ts';

const PATH = new RegExp(
  `^/apis/${RegExp.escape(GROUP)}/${VERSION}/namespaces/([-a-z0-9]{1,63})/trainjobs/([-a-z0-9]{1,63})/status$`,
);

export interface TrainJobName {
  namespace: string;
  name: string;
}

/** A token with this audience is good for one TrainJob's reports, and for nothing at the API server. */
export function audienceOf({ namespace, name }: TrainJobName): string {
  return `${GROUP}/${VERSION}/namespaces/${namespace}/trainjobs/${name}/status`;
}

export function pathOf(trainJob: TrainJobName): string {
  return `/apis/${audienceOf(trainJob)}`;
}

export function parsePath(path: string): TrainJobName | undefined {
  const [, namespace, name] = PATH.exec(path) ?? [];
  return namespace && name ? { namespace, name } : undefined;
}
