import type { Predecessor, StringMap } from '@coxswain/sdk';

export interface FoundDeployment {
  namespace: string;
  name: string;
  /** Its image's tag or digest. */
  version: string | undefined;
  replicas: number;
  podLabels: StringMap;
  args: string[];
  /** The name and the command of the container that `args` belong to. */
  container?: { name: string; command?: string[] | undefined };
  /** The plugin would see its pods, in a trusted namespace, and wait for them even without a Lease. */
  isWatched?: boolean;
  /** It is told to leave the plugin's kind alone. */
  isForOtherKinds?: boolean;
}

interface FoundConfiguration {
  kind: string;
  name: string;
  /** For an operator of several kinds: its webhooks for the plugin's kind, and how many it has in all. */
  share?: { webhooks: string[]; total: number };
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
  webhookConfigurations: FoundConfiguration[];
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

/** A top-level workload that the operator would treat otherwise than the one that it replaces. */
export interface RecoveryForecast {
  workload: ObjectName;
  /** The annotations that it has, or that the operator's settings stand in for. */
  asks: string[];
  /** The name of its history, if that holds a recovery which has not ended. */
  recoveringIn?: string;
  /** What the operator would do about a failure that it finds, or why that is not known. */
  act?: string;
  /** Absent if it is not known. */
  restartsPods?: boolean;
}

export interface TakeoverReport {
  installations: Installation[];
  /** Those of the plugins' CRDs that the cluster has, with the versions in which objects may be stored. */
  installedCrds?: { name: string; storedVersions: string[] }[];
  /** Why a CRD of ours cannot replace the installed one. */
  obstacles: string[];
  /** What the installed CRDs offer and ours do not, such as a subresource or a served version. */
  crdLosses?: { crd: string; losses: string[] }[];
  /** What holds while or after the CRDs are replaced, and is no reason to stop. */
  cautions?: string[];
  droppedFields: { object: ObjectName; fields: string[] }[];
  forecasts: Forecast[];
  recoveries?: RecoveryForecast[];
  /** So a recovery that is under way may have been missed. */
  areHistoriesForbidden?: boolean;
}
