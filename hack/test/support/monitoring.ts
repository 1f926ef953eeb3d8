import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { CHART } from './deploy-tools.ts';

export const ALERTS_FILE = join(CHART, 'monitoring/alerts.yaml');
export const alerts = parse(readFileSync(ALERTS_FILE, 'utf8')).groups.flatMap(({ rules }) => rules);
export const dashboard = JSON.parse(readFileSync(join(CHART, 'monitoring/dashboard.json'), 'utf8'));
export const panelQueries = dashboard.panels.flatMap(({ targets }) => targets.map(({ expr }) => expr));

const variableQueries = dashboard.templating.list
  .filter(({ type }) => type === 'query')
  .map(({ query }) => /^label_values\((.*), \w+\)$/.exec(query)[1]);

export const queries = [...alerts.map(({ expr }) => expr), ...panelQueries, ...variableQueries];

/** What is left of a query without its labels, ranges, functions and keywords. */
export function metricsIn(query) {
  const bare = query
    .replace(/\{[^}]*\}|\[[^\]]*\]|\b(by|on) \([^)]*\)|\band\b/g, ' ')
    .replace(/\w+\s*\(/g, ' ');
  return bare.match(/\b[a-z_]\w*/g) ?? [];
}

/** The labels that a query groups by. */
export function groupingsIn(query) {
  return [...query.matchAll(/\bby \(([^)]*)\)/g)].flatMap(([, labels]) => labels.split(', '));
}
