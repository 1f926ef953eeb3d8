// Compares our CRDs, and the children that we make from upstream's examples, with upstream's own.
import { existsSync } from 'node:fs';
import { checkCrd, crdChecks } from './crd-checks.ts';
import { deliberate } from './kinds.ts';
import { report } from './report.ts';
import { UPSTREAM_DIRECTORY } from './upstream.ts';

async function main(filter: string): Promise<number> {
  if (!existsSync(UPSTREAM_DIRECTORY)) {
    console.error(
      `There is nothing to compare with: upstream's CRDs and examples are not in ${UPSTREAM_DIRECTORY}.`,
    );
    return 2;
  }
  const isChosen = ({ name }: { name: string }): boolean => name.includes(filter);
  const outcomes = await Promise.all(crdChecks.filter(isChosen).map(checkCrd));
  const skipped = crdChecks.filter((check) => !isChosen(check)).map(({ name }) => name);
  const { lines, failed } = report(
    outcomes,
    deliberate.filter(({ check }) => check.includes('crd')),
    skipped,
  );
  console.log(lines.join('\n'));
  return failed === 0 ? 0 : 1;
}

process.exitCode = await main(process.argv[2] ?? '');
