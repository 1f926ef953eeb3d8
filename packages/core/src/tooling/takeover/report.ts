import type { Predecessor, StringMap } from '@coxswain/sdk';

export interface FoundDeployment {
  namespace: string;
  name: string;
  /** Its image's tag or digest. */
  version: string | undefined;
  replicas: number;
  podLabels: StringMap;
  args: string[];
}

interface FoundLease {
  namespace: string;
  name: string;
  holder: string;
  renewTime: string | undefined;
  /** It is in no namespace that is trusted, so it holds back its own namespace alone. */
  isUntrusted?: boolean;
}

/** What the cluster holds of the operator that one plugin replaces. */
export interface Installation {
  plugin: string;
  predecessor: Predecessor;
  deployments: FoundDeployment[];
  /** Those that name a holder, who may have gone since. */
  leases: FoundLease[];
  webhookConfigurations: { kind: string; name: string }[];
}

export interface ObjectName {
  kind: string;
  /** Absent for a cluster-scoped object. */
  namespace?: string | undefined;
  name: string;
}

export interface ForeseenWrite {
  action: 'create' | 'update' | 'suspend' | 'delete' | 'evict';
  kind: string;
  name: string;
  /** What an update changes. Never the values, which may be secret. */
  fields: string[];
  /** It stops pods of a workload that is meant to run. */
  restartsPods: boolean;
}

/** What the operator would do on meeting one workload. */
export interface Forecast {
  workload: ObjectName;
  writes: ForeseenWrite[];
  /** What it would complain of. */
  problems: string[];
  /** False when the writes could not be worked out to the end, so nothing is promised. */
  isComplete: boolean;
}

export interface TakeoverReport {
  installations: Installation[];
  /** Why a CRD of ours cannot replace the installed one. */
  obstacles: string[];
  /** What the installed CRDs offer and ours do not, such as a subresource or a served version. */
  crdLosses?: { crd: string; losses: string[] }[];
  /** What holds while or after the CRDs are replaced, and is no reason to stop. */
  cautions?: string[];
  droppedFields: { object: ObjectName; fields: string[] }[];
  forecasts: Forecast[];
}
