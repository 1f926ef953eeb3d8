import { dns1123SubdomainFault, labelValueFault } from '@coxswain/sdk';
import { StartupError } from '../base/errors.ts';
import type { KueueOptions } from '../plugin/active-plugin.ts';

/** A comma inside the parentheses of `in` or `notin` does not end a requirement. */
const SEPARATOR = /,(?![^()]*\))/;
const REQUIREMENT = /^(?<not>!?)\s*(?<key>[^\s!=<>()]*)\s*(?<rest>.*)$/s;
const COMPARISON = /^(?:(?:==?|!=)(?<value>.*)|(?:in|notin)\s*\((?<values>[^()]*)\)|[<>]\s*\d+|)$/s;
const FORMS = 'key, !key, key=value, key!=value, key in (a,b) or key notin (a,b)';

function keyFault(key: string): string | undefined {
  const slash = key.indexOf('/');
  const [prefix, name] = [key.slice(0, slash), key.slice(slash + 1)];
  const prefixFault = slash < 0 ? undefined : dns1123SubdomainFault(prefix);
  if (prefixFault) return `the prefix of the key ${JSON.stringify(key)} ${prefixFault}`;
  if (name !== '' && !labelValueFault(name)) return undefined;
  return `the key ${JSON.stringify(key)} needs a name of 1 to 63 letters, digits, '-', '_' and '.', starting and ending with a letter or digit`;
}

function valueFault(value: string): string | undefined {
  const fault = labelValueFault(value);
  return fault && `the value ${JSON.stringify(value)} ${fault}`;
}

function requirementFault(requirement: string): string | undefined {
  const { not, key = '', rest = '' } = REQUIREMENT.exec(requirement)?.groups ?? {};
  const comparison = COMPARISON.exec(rest);
  if (key === '' || !comparison || (not && rest))
    return `${JSON.stringify(requirement)} is not one of ${FORMS}`;
  const { value = '', values } = comparison.groups ?? {};
  const listed = values?.split(',') ?? [value];
  return keyFault(key) ?? listed.map((each) => valueFault(each.trim())).find(Boolean);
}

/** The empty selector takes every namespace. */
function selectorFault(selector: unknown): string | undefined {
  if (typeof selector !== 'string') return 'must be a label selector as text, such as "team in (a,b)"';
  const requirements = selector === '' ? [] : selector.split(SEPARATOR);
  return requirements.map((each) => requirementFault(each.trim())).find(Boolean);
}

/** A mistake here would match nothing, and so let workloads run outside their queue without a word. */
export function checkKueueOptions(options: KueueOptions = {}): void {
  const { managedJobsNamespaceSelector = '', labelKeysToCopy = [] } = options;
  const faults = {
    managedJobsNamespaceSelector: selectorFault(managedJobsNamespaceSelector),
    labelKeysToCopy: labelKeysToCopy.map(keyFault).find(Boolean),
  };
  for (const [field, fault] of Object.entries(faults)) {
    if (fault) throw new StartupError(`kueue.${field}: ${fault}`);
  }
}
