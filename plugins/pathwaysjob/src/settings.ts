import { getKey, isJsonObject, labelValueFault } from '@coxswain/sdk';
import type { Configuration } from '@coxswain/sdk';
import { MACHINE_TYPES, MACHINES, type Machine } from './machines/catalog.ts';

export interface PathwaysJobSettings {
  /** By GKE machine type: every field of a new one, or more `topologies` for one that is built in. */
  machineTypes?: Record<string, Partial<Machine>>;
}

interface Fault {
  field: string;
  message: string;
}

export const defaultSettings: PathwaysJobSettings = { machineTypes: {} };

const TOPOLOGY = /^[1-9]\d{0,3}(?:x[1-9]\d{0,3}){1,2}$/;

const isLabelValue = (value: unknown): boolean =>
  typeof value === 'string' && value !== '' && !labelValueFault(value);

const FIELDS: Record<keyof Machine, [accepts: (value: unknown) => boolean, expected: string]> = {
  instancePrefix: [isLabelValue, 'what Pathways calls the generation, such as tpuv6e'],
  accelerator: [isLabelValue, "the value of the nodes' accelerator label, such as tpu-v6e-slice"],
  chipsPerVm: [(value) => Number.isSafeInteger(value) && Number(value) > 0, 'a whole number of at least 1'],
  topologies: [(value) => Array.isArray(value) && value.length > 0, 'a list such as [2x2, 2x2x4]'],
};

/** The built-in types in their released order, and then the others by name, as the chart lists them too. */
export function machineTypesOf({ machineTypes = {} }: PathwaysJobSettings): string[] {
  return [...new Set([...MACHINE_TYPES, ...Object.keys(machineTypes).sort()])];
}

export function machineOf(type: string, { machineTypes }: PathwaysJobSettings): Machine | undefined {
  const builtIn = getKey<Machine>(MACHINES, type);
  const given = getKey(machineTypes, type);
  if (!builtIn) return given as Machine | undefined;
  if (!given?.topologies) return builtIn;
  return { ...builtIn, topologies: [...new Set([...builtIn.topologies, ...given.topologies])] };
}

function* machineFaults(type: string, given: unknown): Iterable<Fault> {
  const at = `machineTypes.${type}`;
  if (!isLabelValue(type)) {
    yield { field: at, message: 'must be named as a GKE machine type is, such as ct6e-standard-4t' };
  }
  const isBuiltIn = Object.hasOwn(MACHINES, type);
  const fields = isBuiltIn ? (['topologies'] as const) : (Object.keys(FIELDS) as (keyof Machine)[]);
  if (!isJsonObject(given)) {
    yield { field: at, message: `must be a map with ${fields.join(', ')}` };
    return;
  }
  for (const field of Object.keys(given).filter((key) => !fields.some((known) => known === key))) {
    const message = isBuiltIn
      ? 'cannot be set, since a built-in machine type only takes more topologies'
      : `is not a field; choose from ${fields.join(', ')}`;
    yield { field: `${at}.${field}`, message };
  }
  for (const field of fields) {
    const [accepts, expected] = FIELDS[field];
    const lead = given[field] === undefined ? 'is missing; give' : 'must be';
    if (!accepts(given[field])) yield { field: `${at}.${field}`, message: `${lead} ${expected}` };
  }
  const topologies: unknown[] = Array.isArray(given.topologies) ? given.topologies : [];
  for (const [index, topology] of topologies.entries()) {
    if (typeof topology === 'string' && TOPOLOGY.test(topology)) continue;
    const message = `must be two or three numbers joined by x, such as 2x2x4, not ${JSON.stringify(topology)}`;
    yield { field: `${at}.topologies[${index}]`, message };
  }
}

export function validateSettings({ settings }: Configuration<PathwaysJobSettings>): Fault[] {
  return Object.entries(settings.machineTypes ?? {}).flatMap(([type, given]) => [
    ...machineFaults(type, given),
  ]);
}
