import type { TakeoverReport } from '@coxswain/core/internal';
import { byOperator } from './operators.ts';
import type { Installation } from './operators.ts';
import { describeRecoveries, recoveryObstacles } from './recoveries.ts';
import { nameOf } from './object-name.ts';

type Forecast = TakeoverReport['forecasts'][number];

function restartsPods({ writes }: Forecast): boolean {
  return writes.some((write) => write.restartsPods);
}

export function isSafe(report: TakeoverReport): boolean {
  const { obstacles, forecasts } = report;
  return (
    obstacles.length + recoveryObstacles(report).length === 0 &&
    forecasts.every((each) => each.isComplete && !restartsPods(each))
  );
}

/** `namespaces` is absent when all were checked. */
export function describeReport(report: TakeoverReport, namespaces: readonly string[] | undefined): string[] {
  const { installations, crdLosses = [], cautions = [], droppedFields, forecasts } = report;
  const lost = crdLosses.flatMap(({ crd, losses }) => losses.map((loss) => `CRD ${crd}: ${loss}`));
  const dropped = droppedFields.flatMap(({ object, fields }) =>
    fields.map((field) => `${nameOf(object)}: ${field}`),
  );
  const recoveries = describeRecoveries(report);
  return [
    ...section('Upstream operators', byOperator(installations).flatMap(describeInstallation)),
    ...section("What Coxswain's CRDs would drop", [...lost, ...dropped]),
    ...(cautions.length > 0 ? section('Versions and conversions', cautions) : []),
    ...section('Writes that Coxswain would make', forecasts.flatMap(describeForecast)),
    ...(recoveries.length > 0 ? section('Recovery', recoveries) : []),
    ...(namespaces?.length
      ? [`A takeover concerns every namespace, and this check was limited to ${namespaces.join(', ')}.`]
      : []),
    ...verdictOn(report),
  ];
}

function section(title: string, lines: readonly string[]): string[] {
  return [`${title}:`, ...indented(lines.length > 0 ? lines : ['none']), ''];
}

function indented(lines: readonly string[]): string[] {
  // A message may quote a workload, whose author must not get to write to this terminal.
  return lines.map((line) => `  ${line.replaceAll(/\p{Cc}/gu, ' ')}`);
}

function describeInstallation(installation: Installation): string[] {
  const { plugin, predecessor, deployments, leases, webhookConfigurations } = installation;
  const isTested = (version = ''): boolean =>
    version.replace(/^v/, '') === predecessor.version.replace(/^v/, '');
  const found = [
    ...deployments.flatMap(({ namespace, name, version, replicas, args, isWatched, isForOtherKinds }) => [
      `Deployment ${namespace}/${name}, version ${version ?? 'unknown'}, replicas: ${replicas}`,
      ...indented([
        ...(args.length > 0 ? [`arguments: ${args.join(' ')}`] : []),
        ...(isTested(version) ? [] : [`Only a takeover from ${predecessor.version} has been tested.`]),
        ...(isForOtherKinds ? ['It serves other kinds only.'] : []),
        ...(predecessor.pods && !isWatched && !isForOtherKinds
          ? adviceOnPods(predecessor.pods, namespace)
          : []),
      ]),
    ]),
    ...leases.flatMap(({ namespace, name, holder, renewTime = 'never', isUntrusted }) => [
      `Lease ${namespace}/${name}, held by ${holder}, renewed ${renewTime}`,
      ...indented(isUntrusted ? adviceOnLeaseIn(namespace) : []),
    ]),
    ...webhookConfigurations.map(nameOf),
  ];
  return [`${plugin}: ${predecessor.name}${found.length > 0 ? '' : ' was not found'}`, ...indented(found)];
}

/** The steps do not trust it unasked, since a tenant can make both a Lease and a Deployment. */
function adviceOnLeaseIn(namespace: string): string[] {
  return [
    `This is not a stock namespace, so Coxswain would wait for it in ${namespace} alone.`,
    `If your operator runs there, check again with --upstream-namespaces=${namespace},`,
    `which is upstreamNamespaces: [${namespace}] in the configuration file.`,
  ];
}

function adviceOnPods({ labelSelector }: { labelSelector: string }, namespace: string): string[] {
  return [
    `Coxswain waits only for pods labelled ${labelSelector} in a stock namespace,`,
    `or in one that you name, as with --upstream-namespaces=${namespace}.`,
  ];
}

function describeForecast({ workload, writes, problems }: Forecast): string[] {
  const lines = [
    ...writes.map(
      ({ action, kind, name, fields, restartsPods }) =>
        `${action} ${kind} ${name}${fields.length > 0 ? `: ${fields.join(', ')}` : ''}${restartsPods ? ' (RESTARTS PODS)' : ''}`,
    ),
    ...problems.map((problem) => `warning: ${problem}`),
  ];
  return lines.length > 0 ? [nameOf(workload), ...indented(lines)] : [];
}

function verdictOn(report: TakeoverReport): string[] {
  const { obstacles, forecasts } = report;
  const checked = `Workloads checked: ${forecasts.length}.`;
  if (isSafe(report)) {
    const warning = 'The CRDs would lose what is listed above, so make sure that no client needs it.';
    return [`${checked} No pod would restart.`, ...(report.crdLosses?.length ? [warning] : [])];
  }
  const restarting = forecasts.filter(restartsPods);
  return [
    `${checked} Do not take over yet:`,
    ...indented([
      ...obstacles,
      ...restarting.map(({ workload }) => `pods of ${nameOf(workload)} would restart`),
      ...recoveryObstacles(report),
      ...forecasts
        .filter(({ isComplete }) => !isComplete)
        .map(({ workload }) => `what would become of ${nameOf(workload)} is not known`),
    ]),
    ...(restarting.length > 0
      ? ['A workload that is restarting or finishing right now shows here too, so check again in a moment.']
      : []),
  ];
}
