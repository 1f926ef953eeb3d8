import { InvalidArgumentError, Option } from 'commander';
import { parseWholeNumber } from '../flag-values.ts';
import { OPTIONAL_NAMES } from '../optional-names.ts';
import type { Layer } from './layer.ts';

/** Those flags of the Training Operator that the other upstream operators lack. */
export interface TrainingOperatorFlags {
  enableScheme?: string[];
  gangSchedulerName?: string;
  controllerThreads?: number;
  leaderElectionId?: string;
  pytorchInitContainerImage?: string;
  pytorchInitContainerMaxTries?: number;
  pytorchInitContainerTemplateFile?: string;
  webhookServerPort?: number;
  webhookServiceName?: string;
  webhookSecretName?: string;
}

const DEFAULT_TEMPLATE_FILE = '/etc/config/initContainer.yaml';

function parseScheme(text: string, earlier: readonly string[] = []): string[] {
  const scheme = text.toLowerCase();
  if (![...OPTIONAL_NAMES, 'mpijob'].includes(scheme))
    throw new InvalidArgumentError(`It must be one of ${OPTIONAL_NAMES.join(', ')}.`);
  return [...earlier, scheme];
}

export function trainingOperatorOptions(): Option[] {
  return [
    new Option('--enable-scheme <kind>').argParser(parseScheme),
    new Option('--gang-scheduler-name <name>'),
    new Option('--controller-threads <count>').argParser(parseWholeNumber),
    new Option('--leader-election-id <name>'),
    new Option('--pytorch-init-container-image <image>'),
    new Option('--pytorch-init-container-max-tries <count>').argParser(parseWholeNumber),
    new Option('--pytorch-init-container-template-file <file>').default(DEFAULT_TEMPLATE_FILE),
    new Option('--webhook-server-port <port>').argParser(parseWholeNumber),
    new Option('--webhook-service-name <name>'),
    new Option('--webhook-secret-name <name>'),
  ];
}

function forEachKind<Value>(value: Value): Record<string, Value> {
  return Object.fromEntries(OPTIONAL_NAMES.map((name) => [name, value]));
}

export function layerOfTrainingOperatorFlags(flags: TrainingOperatorFlags): Layer {
  const { enableScheme, gangSchedulerName, webhookServerPort } = flags;
  // Upstream takes Volcano's name in any case.
  const gangScheduling = gangSchedulerName?.replace(/^volcano$/i, 'volcano');
  return {
    configuration: {
      plugins: enableScheme?.filter((scheme) => scheme !== 'mpijob'),
      perPlugin: forEachKind({ concurrency: flags.controllerThreads }),
      settings: {
        ...forEachKind({ gangScheduling }),
        pytorchjob: {
          gangScheduling,
          initContainerImage: flags.pytorchInitContainerImage,
          initContainerMaxTries: flags.pytorchInitContainerMaxTries,
        },
      },
      leaderElection: { leaseName: flags.leaderElectionId },
      webhook: {
        address: webhookServerPort === undefined ? undefined : `:${webhookServerPort}`,
        serviceName: flags.webhookServiceName,
        secretName: flags.webhookSecretName,
      },
    },
    ignored: enableScheme?.includes('mpijob')
      ? ['--enable-scheme=mpijob, which is for kubeflow.org/v1,']
      : [],
  };
}

/**
 * What the Training Operator reads without being told to. It concerns only the built-in plugins among `running`,
 * since an outside one of the same name has other settings.
 */
export async function layerOfTrainingOperatorPod(
  { pytorchInitContainerTemplateFile: file }: TrainingOperatorFlags,
  environment: NodeJS.ProcessEnv,
  running: readonly string[],
): Promise<Layer> {
  const isRead = Boolean(file) && running.includes('pytorchjob');
  const initContainers = isRead
    ? (await import('./init-container-file.ts')).readInitContainers(file ?? '')
    : undefined;
  const clusterDomain = running.includes('tfjob')
    ? environment.CUSTOM_CLUSTER_DOMAIN || undefined
    : undefined;
  const isMissed = isRead && !initContainers && file !== DEFAULT_TEMPLATE_FILE;
  return {
    configuration: { settings: { pytorchjob: { initContainers }, tfjob: { clusterDomain } } },
    ignored: isMissed ? [`--pytorch-init-container-template-file=${file ?? ''}, which does not exist,`] : [],
  };
}
