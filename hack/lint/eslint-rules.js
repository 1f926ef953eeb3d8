// The part of the architecture that does not show in imports. The rest is in imports.js.

const WORKLOAD_KIND = /job[-_]?set(?!t)|mpi[-_]?job|train[-_]?job|trainingruntime|pathways/gi;

const noWorkloadKind = {
  meta: { type: 'problem', schema: [] },
  create(context) {
    const { sourceCode } = context;
    return {
      Program() {
        for (const match of sourceCode.text.matchAll(WORKLOAD_KIND)) {
          context.report({
            loc: sourceCode.getLocFromIndex(match.index),
            message: `'${match[0]}' names a workload kind. Let its plugin declare what this layer needs.`,
          });
        }
      },
    };
  },
};

export const kindRules = {
  files: ['packages/{kube,core}/src/**/*.ts'],
  plugins: { layers: { rules: { 'no-workload-kind': noWorkloadKind } } },
  rules: { 'layers/no-workload-kind': 'error' },
};

const CLOCKS_AND_TIMERS = [
  'Identifier[name=/^(setTimeout|setInterval|setImmediate|performance|hrtime|uptime)$/]',
  "MemberExpression[object.name='Date'][property.name='now']",
  "MemberExpression[object.name='Temporal'][property.name='Now']",
  "MemberExpression[object.name='AbortSignal'][property.name='timeout']",
  "NewExpression[callee.name='Date'][arguments.length=0]",
  "CallExpression[callee.name='Date']",
];

export const purityRules = {
  files: ['packages/core/src/{plan,queue,recovery}/**/*.ts'],
  rules: {
    'no-restricted-syntax': [
      'error',
      {
        selector: CLOCKS_AND_TIMERS.join(', '),
        message: 'Planning is pure. Take the time from the snapshot, and return a delay.',
      },
    ],
  },
};
