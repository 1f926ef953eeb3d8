// The architecture, as rules for dependency-cruiser. Imports of types count too.

/** Each package, and the others that it may import. */
const PACKAGES = {
  'packages/sdk': [],
  'packages/kube': ['packages/sdk'],
  'packages/core': ['packages/(sdk|kube)'],
  'packages/testkit': ['packages/(sdk|kube|core)'],
  'packages/cli': ['packages/(sdk|kube|core|testkit)', 'plugins'],
  'plugins/[^/]+': ['packages/sdk', 'plugins'],
  'examples/plugins/[^/]+': ['packages/sdk', 'plugins'],
};

/** The folders of the core. Each imports only from earlier ones, so `queue` and `recovery` do not know each other. */
const LAYERS = [
  'base',
  'plugin',
  'plan',
  'queue|recovery',
  'reconcile',
  'controller',
  'certificates',
  'metrics',
  'server',
  'webhook',
  'manager',
  'tooling',
];

const CORE = '^packages/core/src';
const SOURCE = '^((?:packages|plugins|examples/plugins)/[^/]+)/src(/|$)';

const rules = [
  ...Object.entries(PACKAGES).map(([folder, allowed]) => ({
    name: 'package-direction',
    comment:
      'Imports point one way: sdk, kube, core, testkit, cli. A plugin imports the sdk and other plugins.',
    from: { path: `^(${folder})/src/` },
    to: { path: '^(packages|plugins|examples)/', pathNot: `^(${['$1', ...allowed].join('|')})/` },
  })),
  {
    name: 'package-by-name',
    comment: 'Import another package by its name, so that only its entries are used.',
    from: { path: SOURCE },
    to: { dependencyTypes: ['local'], pathNot: '^$1/' },
  },
  {
    name: 'unresolved',
    comment: 'No other rule can judge an import that leads nowhere.',
    from: { path: SOURCE },
    to: { couldNotResolve: true },
  },
  {
    name: 'undeclared',
    comment: 'An installed package finds only what its own package.json lists.',
    from: { path: SOURCE },
    to: { dependencyTypes: ['npm-no-pkg'] },
  },
  {
    name: 'internal-entry',
    comment: 'A built-in plugin uses nothing that an outside one cannot.',
    from: { path: '^((?:examples/)?plugins/[^/]+)/src/' },
    to: { path: '^(packages|plugins)/[^/]+/src/internal\\.ts$', pathNot: '^$1/' },
  },
  {
    name: 'file-cycle',
    comment: 'Move what both files need into a third.',
    from: { path: SOURCE },
    to: { circular: true },
  },
  {
    name: 'folder-cycle',
    comment: 'Move the file that needs both folders into the higher one.',
    scope: 'folder',
    from: { path: SOURCE },
    to: { circular: true },
  },
  ...LAYERS.map((layer, index) => ({
    name: 'core-layer',
    comment: `A folder of the core imports only from earlier ones: ${LAYERS.join(', ')}.`,
    from: { path: `${CORE}/(${layer})/` },
    to: { path: `${CORE}/`, pathNot: `${CORE}/(${['$1', ...LAYERS.slice(0, index)].join('|')})/` },
  })),
  {
    name: 'core-layer',
    comment: 'Give this folder a place among the layers in hack/lint/imports.js.',
    from: { path: `${CORE}/[^/]+/`, pathNot: `${CORE}/(${LAYERS.join('|')})/` },
    to: {},
  },
  {
    name: 'core-purity',
    comment: 'Planning is pure. Take the time from the snapshot, and return a write or a delay.',
    from: { path: `${CORE}/(plan|queue|recovery)/` },
    to: {
      path: ['^packages/kube/', `${CORE}/base/clock`, '^(node:)?(timers|perf_hooks)', 'node_modules/rxjs/'],
    },
  },
];

export default {
  forbidden: rules.map((rule) => ({ severity: 'error', ...rule })),
  options: {
    parser: 'tsc',
    tsPreCompilationDeps: true,
    doNotFollow: { path: 'node_modules' },
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'node', 'default'] },
    skipAnalysisNotInRules: true,
  },
};
