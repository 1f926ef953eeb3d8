import { apiVersionOf, qualifiedPluralOf } from '@coxswain/sdk';
import { isResource, KUBERNETES_TYPE } from '@coxswain/sdk/internal';
import type { AnyPlugin, Keywords, Resource } from '@coxswain/sdk';
import { OPTIONAL_NAMES } from '../../packages/cli/src/optional-names.ts';

interface Node extends Keywords {
  type?: string;
  enum?: readonly string[];
  required?: readonly string[];
  properties?: Record<string, Node>;
  items?: Node;
  additionalProperties?: Node;
  [KUBERNETES_TYPE]?: string;
}

const BOUNDS = {
  minimum: 'Minimum',
  maximum: 'Maximum',
  minLength: 'Least length',
  maxLength: 'Greatest length',
  minItems: 'Fewest items',
  maxItems: 'Most items',
  minProperties: 'Fewest fields',
  pattern: 'Pattern',
  default: 'Default',
} as const;

const code = (value: unknown): string =>
  `\`${typeof value === 'string' && value ? value : JSON.stringify(value)}\``;
const sentence = (text: string): string =>
  `${text.charAt(0).toUpperCase()}${text.slice(1).replace(/\.$/, '')}.`;

function typeOf(node: Node): string {
  if (node[KUBERNETES_TYPE]) return node[KUBERNETES_TYPE];
  if (node.items) return `list of ${typeOf(node.items)}`;
  if (node.additionalProperties) return `map of ${typeOf(node.additionalProperties)}`;
  return node.format ?? node.type ?? 'any';
}

function notesOn(node: Node): string[] {
  const bounds = Object.entries(BOUNDS).flatMap(([keyword, label]) => {
    const value = node[keyword as keyof typeof BOUNDS];
    return value === undefined ? [] : `${label}: ${code(value)}.`;
  });
  const keys = node['x-kubernetes-list-map-keys'];
  const inner = node.items ?? node.additionalProperties;
  const ofEach = inner ? notesOn(inner) : [];
  return [
    ...(node.description ? [node.description.replaceAll('<', '&lt;')] : []),
    ...(node.enum ? [`One of ${node.enum.map(code).join(', ')}.`] : []),
    ...bounds,
    ...(keys ? [`Unique by ${keys.map(code).join(' and ')}.`] : []),
    ...(node['x-kubernetes-validations'] ?? []).map(({ rule, message }) =>
      message ? `Rule: ${sentence(message)}` : `Rule: ${code(rule)}.`,
    ),
    ...(ofEach.length > 0 ? ['Each:', ...ofEach] : []),
  ];
}

function* rowsBelow(node: Node, path: string): Iterable<string> {
  if (node.items) yield* rowsBelow(node.items, `${path}[]`);
  if (node.additionalProperties) yield* rowsBelow(node.additionalProperties, `${path}.*`);
  for (const [name, field] of Object.entries(node.properties ?? {})) {
    const fieldPath = path ? `${path}.${name}` : name;
    const isRequired = node.required?.includes(name) && field.default === undefined;
    const notes = [...(isRequired ? ['**Required.**'] : []), ...notesOn(field)].join(' ');
    yield `| ${code(fieldPath)} | ${typeOf(field)} | ${notes.replace(/\s+/g, ' ').replaceAll('|', '\\|')} |`;
    yield* rowsBelow(field, fieldPath);
  }
}

export function referenceOf(resource: Resource, pluginName: string): string {
  const { kind, description, root, spec, status, shortNames = [], clusterScoped } = resource;
  const whole = { ...root, properties: { spec, ...(status && { status }) } } as Node;
  const names = [qualifiedPluralOf(resource), ...shortNames].map(code).join(', ');
  const page = OPTIONAL_NAMES.some((name) => name === pluginName) ? 'kubeflow-v1' : `kinds/${pluginName}`;
  const paragraphs = [
    `# ${kind}`,
    `${code(apiVersionOf(resource))}, ${clusterScoped ? 'cluster-scoped' : 'namespaced'}; for kubectl, ${names}.`,
    [description ?? [], notesOn(whole)].flat().join(' '),
    `\`make reference\` writes this page from the schema. [Behaviour and admission](../${page}.md) have\n` +
      "their own page. Types with a capital are Kubernetes' own.",
    ['| Field | Type | Notes |', '| --- | --- | --- |', ...rowsBelow(whole, '')].join('\n'),
  ];
  return `${paragraphs.filter(Boolean).join('\n\n')}\n`;
}

/** The text of one page for each resource that the plugins ship, by its path in the repository. */
export function crdReferences(plugins: readonly AnyPlugin[]): Map<string, string> {
  const pages = plugins.flatMap(({ name, resource, companions = [] }) =>
    [resource, ...companions.map(({ kind }) => kind)]
      .filter(isResource)
      .map((each) => [`docs/reference/${each.kind.toLowerCase()}.md`, referenceOf(each, name)] as const),
  );
  return new Map(pages);
}
