import { stringify } from 'yaml';

/** Kubernetes reads YAML 1.1, in which an unquoted `on` or `y` is a boolean. */
export function toYamlDocuments(objects: readonly object[]): string {
  const options = { compat: 'yaml-1.1', aliasDuplicateObjects: false, lineWidth: 0 };
  return objects.map((object) => `---\n${stringify(object, options)}`).join('');
}
