// The rules of imports.js, less those that the core and the conformance suite do not obey yet.
import config from './imports.js';

const NOT_YET = ['^packages/core/src', '^packages/testkit/src/conformance'];

export default {
  ...config,
  forbidden: config.forbidden
    .filter(({ name }) => !name.startsWith('core-'))
    .map((rule) =>
      rule.name.endsWith('-cycle') ? { ...rule, from: { ...rule.from, pathNot: NOT_YET } } : rule,
    ),
};
