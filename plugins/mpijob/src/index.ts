export { default } from './plugin.ts';
export type { MPIJob } from './resource.ts';
export type { MPIJobSettings } from './settings.ts';
