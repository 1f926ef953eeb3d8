export { default } from './plugin.ts';
export type { PathwaysJob } from './resource.ts';
