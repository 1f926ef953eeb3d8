import { getKey, getPath, type Container } from '@coxswain/sdk';
import type { Job, Replica, Settings } from '../../framework.ts';
import { replicaName } from '../../names.ts';

export interface PyTorchSettings extends Settings {
  initContainerImage: string;
  initContainerMaxTries: number;
  /** What a Worker runs first. In its text, `{{.MasterAddr}}`, `{{.InitContainerImage}}` and `{{.MaxTries}}` are filled in. */
  initContainers: Container[];
}

const WAIT =
  'n=1; until nslookup "$1"; do [ "$n" -lt "$2" ] || { echo "$1 has no address after $2 tries"; exit 1; }; n=$((n + 1)); sleep 2; done';

export const settings = {
  initContainerImage: 'alpine:3.10',
  initContainerMaxTries: 100,
  initContainers: [
    {
      name: 'init-pytorch',
      image: '{{.InitContainerImage}}',
      imagePullPolicy: 'IfNotPresent',
      command: ['sh', '-c', WAIT, 'init-pytorch', '{{.MasterAddr}}', '{{.MaxTries}}'],
      resources: { requests: { cpu: '50m', memory: '10Mi' }, limits: { cpu: '100m', memory: '20Mi' } },
    },
  ],
};

function filledIn(given: PyTorchSettings, MasterAddr: string): string {
  const values = {
    MasterAddr,
    InitContainerImage: given.initContainerImage,
    MaxTries: String(given.initContainerMaxTries),
  };
  return JSON.stringify(given.initContainers).replace(/\{\{ *\.(\w+) *\}\}/g, (whole, name: string) =>
    JSON.stringify(getKey(values, name) ?? whole).slice(1, -1),
  );
}

export function initContainers(job: Job, { role }: Replica, given: PyTorchSettings): Container[] {
  return job.leader && role === job.workers
    ? (JSON.parse(filledIn(given, replicaName(job, job.leader))) as Container[])
    : [];
}

export function* validateSettings(given: PyTorchSettings): Generator<{ field: string; message: string }> {
  if (!given.initContainerImage) yield { field: 'initContainerImage', message: 'must not be empty' };
  if (!Number.isInteger(given.initContainerMaxTries) || given.initContainerMaxTries < 1)
    yield { field: 'initContainerMaxTries', message: 'must be a whole number of at least 1' };
  if (!given.initContainers.every((each) => getPath(each, ['name']) && getPath(each, ['image'])))
    yield { field: 'initContainers', message: 'each needs a name and an image' };
  const [unknown] = /\{\{.*?\}\}/.exec(filledIn(given, '')) ?? [];
  if (unknown)
    yield {
      field: 'initContainers',
      message: `${unknown} is not {{.MasterAddr}}, {{.InitContainerImage}} or {{.MaxTries}}`,
    };
}
