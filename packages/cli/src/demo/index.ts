export { runDemo } from './demo.ts';
export { runDev } from './dev.ts';
export type { DemoOptions } from './session.ts';
