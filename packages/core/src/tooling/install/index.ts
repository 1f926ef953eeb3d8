export { chartProfileOf } from './chart-profile.ts';
export type { ChartProfile } from './chart-profile.ts';
export { installOf } from './install.ts';
export type { Install, InstallOptions } from './install.ts';
