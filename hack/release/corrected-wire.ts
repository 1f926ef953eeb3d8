// `Wire` is computed from a type parameter, so the comparison of exports can only say that its text has changed.
// Here both versions are instantiated, with every model of client-node and with types of a program's own.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { programOf } from '../pack/compile.ts';
import { ROOT } from '../pack/workspace.ts';
import { typeBreaksBetween } from './type-breaks.ts';

/** What the comparison of exports reports, and the instances answer for. */
export const WIRE_TEXT_CHANGED = 'Wire: was Wire<Model>, and is now Wire<Model>';

/**
 * The one corrected result. The first release gave these fields client-node's names, which the API server never
 * sends and silently drops, so no program that used one worked: a NetworkPolicy with `_from` allowed all traffic.
 */
const CORRECTED = [
  /\._(continue|default|enum|from|int): is gone$/,
  /(JSONSchemaProps|\.openAPIV3Schema)[^:]*\.(ref|schema|x_kubernetes_\w+): is gone$/,
];

const OWN_TYPES = [
  'string | undefined',
  'Date[] | null',
  'Record<string, { at?: Date }>',
  '{ readonly a: 1; b?: Date; _id: string; ref: string; schema: { x_y: Date[] } }',
  '{ kind: "a"; a: Date } | { kind: "b" }',
  '{ list: readonly Date[]; pair: [string, Date] }',
];

const SDK = join(ROOT, 'packages/sdk');

function instancesOf(entry: string): string {
  const index = readFileSync(
    join(SDK, 'node_modules/@kubernetes/client-node/dist/gen/models/all.d.ts'),
    'utf8',
  );
  const models = index.match(/\w+(?=\.js)/g) ?? [];
  if (models.length === 0) throw new Error('client-node has moved its models');
  return [
    "import type * as models from '@kubernetes/client-node';",
    `import type { Wire } from ${JSON.stringify(entry)};`,
    ...models.map((model) => `export type ${model} = Wire<models.${model}>;`),
    ...OWN_TYPES.map((type, index) => `export type Own${index} = Wire<${type}>;`),
  ].join('\n');
}

/** What else would stop a program that uses `Wire` from compiling. The arguments are modules that export it. */
export function wireBreaksBetween(releasedEntry: string, currentEntry: string): string[] {
  const [released, current] = [join(SDK, 'released-instances.ts'), join(SDK, 'current-instances.ts')];
  const files = new Map([
    [released, instancesOf(releasedEntry)],
    [current, instancesOf(currentEntry)],
  ]);
  const options = programOf([]).getCompilerOptions();
  const readFile = (file: string): string | undefined => files.get(file) ?? ts.sys.readFile(file);
  const host = Object.assign(ts.createCompilerHost(options), { readFile });
  const program = ts.createProgram(
    [...files.keys()],
    { ...options, noEmit: true, allowImportingTsExtensions: true, rewriteRelativeImportExtensions: false },
    host,
  );
  // An instance that does not compile is `any`, and would fit everything.
  const errors = [...files.keys()]
    .flatMap((file) => program.getSemanticDiagnostics(program.getSourceFile(file)))
    .map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, '\n'));
  const breaks = typeBreaksBetween(program, program)(released, current);
  return [...errors, ...breaks.filter((text) => !CORRECTED.some((pattern) => pattern.test(text)))];
}
