import { readConfigurationFile } from '../configuration/file.ts';
import { mergeLayers } from '../configuration/layer.ts';
import { ownFormat } from '../configuration/own-format.ts';
import { keysRefusedForTheChart } from '../install/helm-values.ts';

export interface ConfigCopy {
  text: string;
  leftOut: string[];
}

/** These files as one that `manifests --helm-values` takes. Nothing if it takes them as they are. */
export function configCopyOf(files: readonly string[] = []): ConfigCopy | undefined {
  const configuration = mergeLayers(files.flatMap((file) => readConfigurationFile(file)));
  const leftOut = keysRefusedForTheChart(configuration);
  if (leftOut.length === 0) return undefined;
  const kept = Object.fromEntries(Object.entries(configuration).filter(([key]) => !leftOut.includes(key)));
  const { apiVersion } = ownFormat;
  return { text: JSON.stringify({ apiVersion, kind: 'Configuration', ...kept }), leftOut };
}
