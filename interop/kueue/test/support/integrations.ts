// Kueue's `integrations`, for the kinds that it does not know.
import { POD_SET_KINDS } from './pod-set-kinds.ts';

/** Those in Kueue's own manifests that could take a child or a pod. */
const frameworks = ['batch/job', 'pod', 'deployment', 'statefulset'];

const externalFrameworks = POD_SET_KINDS.map(
  ({ resource: { kind, version, group } }) => `${kind}.${version}.${group}`,
);

export const UNLISTED = { integrations: { frameworks } };
export const LISTED = { integrations: { frameworks, externalFrameworks } };
