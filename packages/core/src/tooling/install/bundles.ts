import { createHash } from 'node:crypto';
import { dns1123LabelFault } from '@coxswain/sdk';
import type { Manifest, Volume, VolumeMount } from '@coxswain/sdk';
import { StartupError } from '../../base/errors.ts';
import type { Installation } from './installation.ts';

const FILE = 'index.mjs';
const CONFIG_MAP_BYTES = 1024 * 1024;

/** One JavaScript module that imports nothing but Node's own. */
export interface Bundle {
  name: string;
  text: string;
}

export interface MountedBundle {
  configMap: Manifest;
  volume: Volume;
  mount: VolumeMount;
}

/** Where the operator's pods find a plugin or an extension, in their image or mounted. */
export function pluginFolderOf(name: string): string {
  return `/opt/coxswain/plugins/${name}`;
}

/** Throws a `StartupError` for a bundle that no ConfigMap can hold. */
export function checkBundle({ name, text }: Bundle): void {
  const fault = dns1123LabelFault(name);
  if (fault) throw new StartupError(`bundle ${JSON.stringify(name)}: its name ${fault}`);
  const bytes = Buffer.byteLength(text);
  if (bytes > CONFIG_MAP_BYTES) {
    throw new StartupError(
      `bundle ${name}: it has ${bytes} bytes, and a ConfigMap holds ${CONFIG_MAP_BYTES}; drop a large ` +
        `dependency, or put it in the image at ${pluginFolderOf(name)} and install it with --plugin`,
    );
  }
}

/** The ConfigMap is named by its content. A change therefore replaces the pods, and never reaches the old ones. */
export function mountOf(bundle: Bundle, index: number, { metadata }: Installation): MountedBundle {
  checkBundle(bundle);
  const digest = createHash('sha256').update(bundle.text).digest('hex').slice(0, 10);
  const name = `${metadata.name}-bundle-${bundle.name}-${digest}`;
  // A bundle's name may already be as long as a volume's can be.
  const volume = `bundle-${index}`;
  return {
    configMap: {
      apiVersion: 'v1',
      kind: 'ConfigMap',
      metadata: { ...metadata, name, labels: { ...metadata.labels, 'coxswain.dev/bundle': bundle.name } },
      immutable: true,
      data: { [FILE]: bundle.text },
    },
    volume: { name: volume, configMap: { name } },
    mount: { name: volume, mountPath: pluginFolderOf(bundle.name), readOnly: true },
  };
}
