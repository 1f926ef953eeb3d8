// For Coxswain's own packages, and not for plugins. Nothing here is promised to stay from one release to the next.
export { canonicalText } from './values/meaning.ts';
