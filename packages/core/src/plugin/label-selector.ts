import { getKey, type StringMap } from '@coxswain/sdk';

/** A comma inside the parentheses of `in` or `notin` does not end a requirement. */
const REQUIREMENT = /(?:[^,(]|\([^)]*\))+/g;
const PARTS = /^\s*(?<not>!?)\s*(?<key>[^\s!=<>(]+)\s*(?<operator>==?|!=|<|>|in\b|notin\b)?(?<rest>.*)$/s;

/** Whether labels satisfy a selector in the API server's text form, such as `app=web,tier in (a,b),!old`. */
export function matchesSelector(selector: string, labels: StringMap | undefined): boolean {
  return (selector.match(REQUIREMENT) ?? []).every((requirement) => {
    const { not, key = '', operator, rest = '' } = PARTS.exec(requirement)?.groups ?? {};
    const value = getKey(labels, key);
    if (operator === undefined) return (value === undefined) === (not === '!');
    if (operator === '<') return Number(value) < Number(rest);
    if (operator === '>') return Number(value) > Number(rest);
    const isListed = rest
      .replaceAll(/[()]/g, '')
      .split(',')
      .some((listed) => listed.trim() === value);
    return isListed === (operator !== '!=' && operator !== 'notin');
  });
}
