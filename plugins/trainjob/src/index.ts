export { default } from './plugin.ts';
export { clusterTrainingRuntimes, trainingRuntimes, trainJobs } from './resource.ts';
export type { Runtime, TrainJob } from './resource.ts';
