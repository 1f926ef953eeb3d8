import { fileURLToPath } from 'node:url';
import * as models from '@kubernetes/client-node';
import { expect } from 'chai';
import ts from 'typescript';

const pathOf = (name) => fileURLToPath(new URL(`../src/${name}.ts`, import.meta.url));
const MODELS = Object.entries(models).filter(([, model]) => model.attributeTypeMap);

const IMPORTS = `import type * as models from '@kubernetes/client-node';
  import * as sdk from './index.ts';`;
const body = (kind, value) => `sdk.child(sdk.${kind}, { name: 'a', build: () => (${value}) });`;
const pod = (container, more = '') =>
  body('jobs', `{ spec: { template: { spec: { containers: [{ name: 'a', ${container} }], ${more} } } } }`);
const metric = (target) =>
  body(
    'horizontalPodAutoscalers',
    `{ spec: { maxReplicas: 1, scaleTargetRef: { kind: 'A', name: 'a' },
      metrics: [{ type: 'Pods', pods: { metric: { name: 'a' }, target: { type: 'Value', ${target} } } }] } }`,
  );

// A program, and what the compiler must say of it.
const PROGRAMS = {
  'a limit and a request as numbers': [
    pod("resources: { limits: { 'nvidia.com/gpu': 8, memory: '1Gi' }, requests: { cpu: 0.5 } }"),
  ],
  'the other quantities of a pod as numbers': [
    pod(
      "env: [{ name: 'a', valueFrom: { resourceFieldRef: { resource: 'limits.cpu', divisor: 1 } } }]",
      "overhead: { cpu: 1 }, volumes: [{ name: 'a', emptyDir: { sizeLimit: 1000 } }]",
    ),
  ],
  "a metric's target as a number": [metric('value: 1, averageValue: 2')],
  'a named part with a number': [
    `const part: sdk.WithQuantities<sdk.Container> = { name: 'a', resources: { limits: { cpu: 1 } } };
    ${body('pods', '{ spec: { containers: [part] } }')}`,
  ],
  'a quantity that is read as text': [
    `declare const job: sdk.Job, options: sdk.ChildOptions<sdk.Job>, inherited: sdk.Inherited;
    for (const { spec } of [job, options.build(inherited)])
      spec.template.spec?.containers[0]?.resources?.limits?.cpu?.endsWith('m');`,
  ],
  'options of any kind that are passed on': [
    `<C extends sdk.KubeObject>(kind: sdk.ChildKind<C>, options: sdk.ChildOptions<C>) => sdk.child(kind, options);`,
  ],
  'the wire name of a field': [body('networkPolicies', '{ spec: { ingress: [{ from: [] }] } }')],
  "client-node's name of a field": [
    body('networkPolicies', '{ spec: { ingress: [{ _from: [] }] } }'),
    '_from',
  ],
  'a limit that is no quantity': [pod('resources: { limits: { cpu: true } }'), "'boolean'"],
  'an environment variable as a number': [pod("env: [{ name: 'a', value: 8 }]"), "'number'"],
  'a node selector as a number': [pod('', 'nodeSelector: { limits: 8 }'), "'number'"],
};

describe('the wire types', () => {
  let program;
  const programFile = (index) => program.getSourceFile(pathOf(`program-${index}`));

  before(() => {
    const aliases = MODELS.map(([name]) => `export type ${name} = sdk.Wire<models.${name}>;`);
    const files = new Map([
      [pathOf('every-model'), [IMPORTS, ...aliases].join('\n')],
      ...Object.values(PROGRAMS).map(([text], index) => [pathOf(`program-${index}`), `${IMPORTS}\n${text}`]),
    ]);
    const options = {
      strict: true,
      noEmit: true,
      module: ts.ModuleKind.NodeNext,
      allowImportingTsExtensions: true,
    };
    const readFile = (file) => files.get(file) ?? ts.sys.readFile(file);
    program = ts.createProgram([...files.keys()], options, {
      ...ts.createCompilerHost(options),
      getSourceFile: (file, version) => ts.createSourceFile(file, readFile(file), version),
    });
  });

  it('give every field of every model of client-node its name in the API', () => {
    const checker = program.getTypeChecker();
    const module = checker.getSymbolAtLocation(program.getSourceFile(pathOf('every-model')));
    expect(MODELS).to.have.length.above(500);
    for (const [name, { attributeTypeMap }] of MODELS) {
      const type = checker.getDeclaredTypeOfSymbol(checker.tryGetMemberInModuleExports(name, module));
      const fields = type.getProperties().map((field) => field.name);
      expect(fields, name).to.have.members(attributeTypeMap.map(({ baseName }) => baseName));
    }
  });

  for (const [index, [what, [, message]]] of Object.entries(PROGRAMS).entries()) {
    it(`${message ? 'refuse' : 'allow'} ${what}`, () => {
      const errors = [
        program.getSyntacticDiagnostics(programFile(index)),
        program.getSemanticDiagnostics(programFile(index)),
      ]
        .flat()
        .map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, '\n'))
        .join('\n');
      if (message) expect(errors).to.include(message);
      else expect(errors).to.equal('');
    });
  }
});
