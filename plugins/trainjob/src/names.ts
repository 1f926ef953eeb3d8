export const GROUP = 'trainer.kubeflow.org';
export const VERSION = 'v1alpha1';

/** The label of a Job template that says which part of a TrainJob applies to it. */
export const ANCESTOR_LABEL = `${GROUP}/trainjob-ancestor-step`;

/** The name of the job that does the training, and of the container that does it in any job. */
export const NODE = 'node';

/** Each initializer's field in a TrainJob, and the name of its ancestor, job and container. */
export const INITIALIZERS = [
  { field: 'dataset', name: 'dataset-initializer' },
  { field: 'model', name: 'model-initializer' },
] as const;

/** For each known ancestor, the container that a TrainJob configures. */
export const MAIN_CONTAINERS: ReadonlyMap<string | undefined, string> = new Map([
  ['trainer', NODE],
  ...INITIALIZERS.map(({ name }) => [name, name] as const),
]);

export const MULTIKUEUE = 'kueue.x-k8s.io/multikueue';
