import { relative } from 'node:path';
import type { Workload } from '@coxswain/sdk';
import { checkConversions } from '../conversions/round-trip.ts';
import { promisesFor } from './applicable.ts';
import {
  assignments,
  chosenDepth,
  chosenEffort,
  chosenImitation,
  chosenSeed,
  report,
} from './environment.ts';
import { randomOrders } from './model/random-orders.ts';
import { PROMISES, type Check } from './promises/index.ts';
import { Rig } from './rig.ts';
import { allOf } from './run-trial.ts';
import { isQueued, subjectOf, type ConformanceOptions, type Subject } from './subject.ts';
import { under, type Setting } from './trial.ts';

const PATIENCE_MS = 60_000;

/** As much of mocha as is used, so that this package does not depend on it. */
interface Mocha {
  describe(title: string, body: (this: { file?: string; timeout(ms: number): void }) => void): void;
  it(title: string, body: () => Promise<void>): void;
  before(body: () => Promise<void>): void;
  after(body: () => Promise<void> | undefined): void;
}

async function stopsAndMovesLike136(setting: Setting): Promise<void> {
  const checks = [PROMISES['Fresh placement'], PROMISES['No gap'], PROMISES['Suspend wins']];
  await allOf(checks.map((check) => check(under('like-1-36', setting))));
}

function checksOf(subject: Subject): [string, Check][] {
  return Object.entries({
    ...promisesFor(subject).checks,
    ...(subject.alsoLike &&
      isQueued(subject) &&
      !chosenImitation() && { 'Like Kubernetes 1.36': stopsAndMovesLike136 }),
    ...(subject.plugin.resource.otherVersions?.length && {
      'Versions convert': ({ seed }: Setting) => checkConversions(subject.plugin, { seed }),
    }),
    'Random orders': (setting: Setting) => randomOrders(setting, chosenEffort()),
  });
}

/** Declares a mocha suite that holds a plugin to the promises, on a control plane of its own. */
export function conformance<T extends Workload, Settings>(options: ConformanceOptions<T, Settings>): void {
  const mocha = globalThis as unknown as Mocha;
  const subject = subjectOf(options as unknown as ConformanceOptions);
  const plugin = subject.plugin.name;
  const title = `conformance of ${plugin}:`;
  const seed = chosenSeed();
  const checks = checksOf(subject);
  const policies = chosenImitation() ? (['like-1-36'] as const) : [];
  const setting = { subject, seed, depth: chosenDepth(), policies, patienceMs: PATIENCE_MS };

  mocha.describe(title, function () {
    // Each wait has a bound of its own, and fails with more to say than mocha could.
    this.timeout(0);
    const file = relative(process.cwd(), this.file ?? '');
    const started = new Map<Check, ReturnType<Check>>();
    let rig: Rig | undefined;
    const start = (check: Check): ReturnType<Check> => {
      const result = started.get(check) ?? check({ ...setting, rig: rig as Rig });
      // Its own test awaits it later.
      result.catch(() => undefined);
      started.set(check, result);
      return result;
    };

    mocha.before(async () => void (rig = await Rig.start(subject)));
    mocha.after(() => {
      // A test would count as passed or as skipped, and these are neither.
      for (const [check, notApplicable] of Object.entries(promisesFor(subject).notApplicable)) {
        report({ plugin, check, notApplicable });
        process.stderr.write(`    ${check} does not apply to ${plugin}: ${notApplicable}\n`);
      }
      return rig?.stop();
    });
    for (const [index, [name, check]] of checks.entries()) {
      mocha.it(name, async () => {
        // A second test shows that no single one was picked, so the rest can run side by side. The last
        // starts first, because a random order may wait long for the Job controller to replace a pod.
        if (started.size > 0) for (const [, later] of checks.slice(index).reverse()) void start(later);
        try {
          report({ plugin, check: name, passed: true, faultPoints: (await start(check)) ?? undefined });
        } catch (error) {
          report({ plugin, check: name, passed: false });
          throw failureOf(error, { name, seed, file, test: `${title} ${name}` });
        }
      });
    }
  });
}

export function failureOf(
  error: unknown,
  { name, seed, file, test }: { name: string; seed: number; file: string; test: string },
): Error {
  const command = `${assignments(seed)} npx mocha ${quoted(file)} --fgrep ${quoted(test)}`;
  const message = error instanceof Error ? error.message : String(error);
  return new Error(`${name} is broken: ${message}\nSeed: ${seed}\nRepeat it with: ${command}`);
}

function quoted(text: string): string {
  return `'${text.replaceAll("'", String.raw`'\''`)}'`;
}
