import { dns1123SubdomainFault } from '@coxswain/sdk';
import type { Configuration } from '@coxswain/sdk';

export interface MPIJobSettings {
  /**
   * The gang scheduler of every MPIJob. Empty turns gang scheduling off, `volcano` selects Volcano, and any
   * other value is the name of a scheduler that runs the coscheduling plugin of scheduler-plugins.
   */
  gangScheduling: string;
  /** The cluster's DNS domain. When empty, addresses end in `.svc` and workers search `cluster.local`. */
  clusterDomain: string;
}

export const defaultSettings: MPIJobSettings = { gangScheduling: '', clusterDomain: '' };

export function validateSettings({
  settings,
}: Configuration<MPIJobSettings>): { field: string; message: string }[] {
  const fault = settings.clusterDomain && dns1123SubdomainFault(settings.clusterDomain.replace(/\.$/, ''));
  return fault ? [{ field: 'clusterDomain', message: fault }] : [];
}
