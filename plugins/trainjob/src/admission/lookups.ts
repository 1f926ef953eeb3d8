import { jobSets } from '@coxswain/plugin-jobset';
import { configMaps, defineLookup, priorityClasses } from '@coxswain/sdk';

// Every replica answers admission requests, and an answer from a stale cache cannot be taken back.

export const storedJobSets = defineLookup({ kind: jobSets, uncached: true });
export const storedSnapshots = defineLookup({ kind: configMaps, uncached: true });
export const storedPriorityClasses = defineLookup({ kind: priorityClasses, uncached: true });

export const admissionLookups = [storedJobSets, storedSnapshots, storedPriorityClasses];
