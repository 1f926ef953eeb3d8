// Each check gives what is wrong with a text, or `undefined`. The caller names the field and the value.

const DNS_1035_LABEL = /^[a-z](?:[-a-z0-9]*[a-z0-9])?$/;
const DNS_1123_LABEL = /^[a-z0-9](?:[-a-z0-9]*[a-z0-9])?$/;
const LABEL_VALUE = /^(?:[A-Za-z0-9](?:[-\w.]*[A-Za-z0-9])?)?$/;
const URL_PATH = /^[-\w/.~%!$&'()*+,;=:]+$/;

function lengthFault(text: string, limit: number): string | undefined {
  return text.length > limit ? `must be no more than ${limit} characters, but has ${text.length}` : undefined;
}

/** The rule for the name of a Service. */
export function dns1035LabelFault(text: string): string | undefined {
  return (
    lengthFault(text, 63) ??
    (DNS_1035_LABEL.test(text)
      ? undefined
      : "must be a DNS-1035 label: lower case letters, digits and '-', starting with a letter and ending with a letter or digit")
  );
}

/** The rule for a host name, and for the name of a container or namespace. */
export function dns1123LabelFault(text: string): string | undefined {
  return (
    lengthFault(text, 63) ??
    (DNS_1123_LABEL.test(text)
      ? undefined
      : "must be an RFC 1123 label: lower case letters, digits and '-', starting and ending with a letter or digit")
  );
}

/** The rule for the names of most objects. Kubernetes puts no limit on the length of each part. */
export function dns1123SubdomainFault(text: string): string | undefined {
  return (
    lengthFault(text, 253) ??
    (text.split('.').every((part) => DNS_1123_LABEL.test(part))
      ? undefined
      : "must be an RFC 1123 subdomain: lower case letters, digits, '-' and '.', each part starting and ending with a letter or digit")
  );
}

/** Why a text cannot be the value of a label, or `undefined` if it can. */
export function labelValueFault(text: string): string | undefined {
  return (
    lengthFault(text, 63) ??
    (LABEL_VALUE.test(text)
      ? undefined
      : "must be a valid label value: empty, or letters, digits, '-', '_' and '.', starting and ending with a letter or digit")
  );
}

/** The rule for the name of a controller, such as `example.com/queue`. */
export function domainPrefixedPathFault(text: string): string | undefined {
  const rule = 'must be a domain-prefixed path such as "example.com/name"';
  const slash = text.indexOf('/');
  if (slash <= 0 || slash === text.length - 1) return rule;
  const domainFault = dns1123SubdomainFault(text.slice(0, slash));
  if (domainFault) return `${rule}, whose domain ${domainFault}`;
  return URL_PATH.test(text.slice(slash + 1))
    ? undefined
    : `${rule}, whose path has only URL path characters`;
}
