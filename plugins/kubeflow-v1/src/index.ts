export { jaxjob, type JAXJob } from './kinds/jaxjob.ts';
export { paddlejob, type PaddleJob } from './kinds/paddlejob.ts';
export { pytorchjob } from './kinds/pytorchjob/plugin.ts';
export type { PyTorchJob } from './kinds/pytorchjob/resource.ts';
export { tfjob, type TFJob } from './kinds/tfjob.ts';
export { xgboostjob, type XGBoostJob } from './kinds/xgboostjob.ts';
