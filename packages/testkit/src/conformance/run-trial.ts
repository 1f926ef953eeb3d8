import { clone, setPath } from '@coxswain/sdk';
import { startFaultProxy, type ProxiedRequest, type ProxiedWrite } from '../proxy/index.ts';
import { ownedKindsOf, suspendPathOf } from './declared.ts';
import { namespaceLabelsFor } from './policies.ts';
import { Trial, type Setting } from './trial.ts';

const MAX_HISTORY_LINES = 120;
/** The name of an Event, a Kueue Workload or a history is different in each run. */
const NAMED_BY_CHANCE = ['events', 'workloads', 'workloadhistories'];

/** Runs a script in a new trial. What it throws comes back with the steps and writes that led there. */
export function runTrial<Result>(
  setting: Setting,
  title: string,
  script: (trial: Trial) => Promise<Result>,
): Promise<Result> {
  const { cluster, mirror } = setting.rig;
  const { policies = [] } = setting;
  return setting.rig.inTurn(async () => {
    const namespace = await cluster.createNamespace('trial', namespaceLabelsFor(policies));
    const trial = new Trial(setting, namespace, await startFaultProxy(cluster));
    const watching = mirror.changesIn(namespace).subscribe((change) => trial.witness.note(change));
    setting.prepare?.(trial.proxy);
    if (setting.subject.plugin.suspension.queuedThroughChild) suspendNewChildren(trial);
    try {
      const result = await script(trial);
      const { violation } = trial;
      if (violation) throw new Error(violation);
      return result;
    } catch (cause) {
      const message = cause instanceof Error ? cause.message : String(cause);
      const heading = [`Trial: ${title}`, ...policies.map((name) => `Under the policy ${name}`)];
      throw new Error([message, ...heading, ...historyOf(trial)].join('\n'), { cause });
    } finally {
      watching.unsubscribe();
      await trial.operator.dispose();
      await trial.proxy.stop();
    }
  });
}

/** Waits for all, so that no trial outlives its check, and then throws the first failure. */
export async function allOf<Result>(trials: readonly Promise<Result>[]): Promise<Result[]> {
  await Promise.allSettled(trials);
  return Promise.all(trials);
}

/** As a queue's webhook does with the child that it queues. */
function suspendNewChildren({ subject, proxy }: Trial): void {
  for (const kind of ownedKindsOf(subject, subject.plugin)) {
    const path = suspendPathOf(kind);
    if (!path) continue;
    const rewrite = ({ body }: ProxiedRequest): object => {
      const suspended = clone(body as object);
      setPath(suspended, path, true);
      return suspended;
    };
    proxy.inject({ verb: 'create', resource: kind.plural }, { type: 'rewrite', rewrite });
  }
}

export function describeWrite({ verb, resource, name, subresource, isDryRun }: ProxiedWrite): string {
  const target = [resource, !NAMED_BY_CHANCE.includes(resource) && name, subresource].filter(Boolean);
  return `${verb} ${target.join('/')}${isDryRun ? ' (dry run)' : ''}`;
}

function historyOf({ steps, proxy, operator }: Trial): string[] {
  const writes = proxy.writes.map(
    (write) =>
      `      ${describeWrite(write)}: ${write.code ?? 'no answer'}${write.fault ? ` [${write.fault}]` : ''}`,
  );
  const lines = steps.flatMap((step, index) => [
    `  ${step.text}`,
    ...writes.slice(step.writes, steps[index + 1]?.writes),
  ]);
  const omitted = lines.length - MAX_HISTORY_LINES;
  return [
    "Steps, and the operator's writes:",
    ...(omitted > 0 ? [`  (${omitted} earlier lines)`] : []),
    ...lines.slice(-MAX_HISTORY_LINES),
    ...(operator.log.length > 0 ? ["The operator's last warnings:"] : []),
    ...operator.log.map((line) => `  ${line}`),
  ];
}
