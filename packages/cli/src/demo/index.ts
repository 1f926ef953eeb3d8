export { runDemo } from './demo.ts';
export { runDev } from './dev.ts';
