import type { Plugin } from '@coxswain/sdk';
import plugin from './plugin.ts';
import type { PathwaysJob } from './resource.ts';

// It was released with no settings, and programs that spell that type out must keep compiling.
export default plugin as Plugin<PathwaysJob> as Plugin<PathwaysJob, Record<string, never>>;
export type { PathwaysJob } from './resource.ts';
