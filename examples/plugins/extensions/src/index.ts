import deepSpeed from './deepspeed.ts';
import metricsSidecar from './metrics-sidecar.ts';

export default [metricsSidecar, deepSpeed];
