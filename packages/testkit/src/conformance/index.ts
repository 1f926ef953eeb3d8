export type { ConformanceOptions } from './subject.ts';
export { conformance } from './suite.ts';
