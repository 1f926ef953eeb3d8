export { crdOf, crdsOf } from './crds.ts';
