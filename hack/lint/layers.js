// The architecture, as lint rules: which package may import which, and which may name a workload kind.
import { dirname, join, relative, resolve, sep } from 'node:path';

const ROOT = join(import.meta.dirname, '../..');

const MAY_IMPORT = {
  'packages/sdk': ['sdk'],
  'packages/kube': ['sdk'],
  'packages/core': ['sdk', 'kube'],
  'packages/testkit': ['sdk', 'kube', 'core'],
  'packages/cli': ['sdk', 'kube', 'core', 'testkit', 'plugin-'],
  plugins: ['sdk', 'plugin-'],
  'examples/plugins': ['sdk', 'plugin-'],
};

const WORKLOAD_KIND = /job[-_]?set(?!t)|mpi[-_]?job|train[-_]?job|trainingruntime|pathways/gi;

const importDirection = {
  meta: { type: 'problem', schema: [] },
  create(context) {
    const [area, name] = relative(ROOT, context.filename).split(sep);
    const home = `${area}/${name}`;
    const allowed = MAY_IMPORT[home] ?? MAY_IMPORT[area] ?? [];

    function check({ source }) {
      const target = source?.value;
      if (typeof target !== 'string') return;
      const layer = /^@coxswain\/(plugin-|[^/]+)/.exec(target)?.[1];
      if (layer && !allowed.includes(layer)) {
        context.report({ node: source, message: `${home} must not import ${target}.` });
      }
      const isInside = resolve(dirname(context.filename), target).startsWith(join(ROOT, home, sep));
      if (target.startsWith('.') && !isInside) {
        context.report({ node: source, message: `${target} is outside ${home}. Import a package by name.` });
      }
    }

    return {
      ImportDeclaration: check,
      ImportExpression: check,
      ExportAllDeclaration: check,
      ExportNamedDeclaration: check,
      TSImportType: check,
    };
  },
};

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

export const layerRules = [
  {
    files: ['packages/*/src/**/*.ts', '{plugins,examples/plugins}/*/src/**/*.ts'],
    plugins: {
      layers: { rules: { 'import-direction': importDirection, 'no-workload-kind': noWorkloadKind } },
    },
    rules: { 'layers/import-direction': 'error' },
  },
  { files: ['packages/{kube,core}/src/**/*.ts'], rules: { 'layers/no-workload-kind': 'error' } },
];
