export { upsertBy } from './lists.ts';
export { differencesByMeaning, equalByMeaning } from './meaning.ts';
export {
  dns1035LabelFault,
  dns1123LabelFault,
  dns1123SubdomainFault,
  domainPrefixedPathFault,
  labelValueFault,
} from './names.ts';
export { canonicalQuantity, parseQuantity, quantityToNumber } from './quantity.ts';
export type { Quantity } from './quantity.ts';
