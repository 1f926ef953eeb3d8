// Takes over children that are rebuilt from upstream's recordings.
import { existsSync } from 'node:fs';
import { kinds, loadPlugin } from '../kinds.ts';
import { report } from '../report.ts';
import { UPSTREAM_DIRECTORY, upstreamExamples } from '../upstream.ts';
import { checkTakeovers } from './checks.ts';

const filter = process.argv[2] ?? '';
// The other parity checks, which run next, complain of missing data and of a filter that matches nothing.
const examples = existsSync(UPSTREAM_DIRECTORY)
  ? upstreamExamples().filter(({ name, recording }) => recording && name.includes(filter))
  : [];

if (examples.length > 0) {
  const plugins = await Promise.all(kinds.map(({ name }) => loadPlugin(name)));
  const { lines, failed } = report(await checkTakeovers(plugins, examples), [], []);
  console.log([...lines.slice(0, -1), `takeover: ${lines.at(-1)}`].join('\n'));
  process.exitCode = failed === 0 ? 0 : 1;
}
