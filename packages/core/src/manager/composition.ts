import 'reflect-metadata';
import { EventRecorder, Informers, isNotFound, KubeClient } from '@coxswain/kube';
import type { Connection } from '@coxswain/kube';
import { qualifiedPluralOf } from '@coxswain/sdk';
import type { OperatorAddress } from '@coxswain/sdk';
import { container, instanceCachingFactory } from 'tsyringe';
import { systemClock, type Clock } from '../base/clock.ts';
import { routesOf } from '../webhook/routes.ts';
import { WebhookServer } from '../webhook/webhook-server.ts';
import type { Logger } from '../base/logger.ts';
import { Lookups } from '../controller/lookups.ts';
import { WritePace } from '../controller/write-pace.ts';
import { Instruments } from '../metrics/instruments.ts';
import { clientMetrics, processMetrics, stateMetrics, watchMetrics } from '../metrics/runtime-metrics.ts';
import { Controllers } from './controllers.ts';
import { Endpoints } from './endpoints.ts';
import { leadershipOf, newIdentity } from './leadership.ts';
import { Lifecycle } from './lifecycle.ts';
import type { Parts } from './lifecycle.ts';
import type { OperatorConfig } from './config.ts';

interface Registrations extends Parts {
  clock: Clock;
  instruments: Instruments;
  lookups: Lookups;
  pace: WritePace;
  lifecycle: Lifecycle;
}

/** The composition root. It starts nothing: that is the lifecycle's job. */
export function compose(
  config: OperatorConfig,
  connection: Connection,
  logger: Logger,
  clock: Clock = systemClock,
): Lifecycle {
  const scope = container.createChildContainer();
  const get = <Name extends keyof Registrations>(name: Name): Registrations[Name] => scope.resolve(name);
  const provide = <Name extends keyof Registrations>(name: Name, make: () => Registrations[Name]): void =>
    void scope.register(name, { useFactory: instanceCachingFactory(make) });

  const identity = newIdentity();
  const isLeading = (): boolean => get('leadership').isLeading;
  const operator = (): OperatorAddress => ({
    namespace: config.namespace,
    serviceName: config.webhook.serviceName,
    caBundle: get('webhooks').keeper.caBundle,
  });

  provide('clock', () => clock);
  provide('instruments', () => {
    const instruments = new Instruments();
    const certificateExpiry = (): Date | undefined => get('webhooks').keeper.expiresAt;
    stateMetrics(instruments, { leaseName: config.election?.name, isLeading, certificateExpiry });
    return instruments;
  });
  provide('processMonitor', () => processMetrics(get('instruments')));
  provide('client', () => {
    const beforeWrite = (): void => get('leadership').assertLeading();
    return new KubeClient(connection, {
      ...clientMetrics(get('instruments')),
      onWarning: (warning) => logger.warn('The API server sent a warning', { warning }),
      beforeWrite,
      omitManagedFields: true,
    });
  });
  provide('leadership', () => {
    const hasControllers = config.plugins.some(({ hasController }) => hasController);
    return leadershipOf(config.election, { client: get('client'), identity, logger, hasControllers });
  });
  provide('informers', () => {
    const metrics = watchMetrics(get('instruments'));
    return new Informers(get('client'), {
      ...metrics,
      namespaces: config.namespaces,
      onUnreadable: (error, { kind }) =>
        logger.error('An object was set aside', { resource: qualifiedPluralOf(kind), error }),
      onError(error, source) {
        metrics.onError(error, source);
        // Whoever needs a kind that is not installed says so itself, once.
        const level = isNotFound(error) ? 'debug' : 'warn';
        logger[level]('A watch failed and will be retried', {
          resource: qualifiedPluralOf(source.kind),
          error,
        });
      },
    });
  });
  provide('lookups', () => new Lookups(get('client'), get('informers')));
  provide('pace', () => new WritePace(get('clock')));
  provide('recorder', () => {
    const onError = (error: Error): void => logger.warn('An Event was lost', { error });
    return new EventRecorder(get('client'), { instance: identity, onError });
  });
  provide('webhooks', () => {
    const routes = routesOf(config.plugins, { operator, ...take('lookups', 'clock', 'pace') });
    return new WebhookServer({ config, routes, logger, ...take('client', 'informers', 'instruments') });
  });
  provide('controllers', () => {
    const parts = take('client', 'informers', 'lookups', 'recorder', 'clock', 'pace');
    const shared = { operator, logger, namespaces: config.namespaces, ...parts };
    return new Controllers(config, shared, get('instruments'), isLeading);
  });
  provide('endpoints', () => {
    const checks = (): Lifecycle['checks'] => get('lifecycle').checks;
    return new Endpoints({ config, checks, logger, ...take('client', 'webhooks', 'instruments') });
  });
  provide('lifecycle', () => {
    const working = take('client', 'informers', 'recorder', 'leadership', 'controllers');
    return new Lifecycle(config, { ...working, ...take('webhooks', 'endpoints', 'processMonitor') }, logger);
  });
  return get('lifecycle');

  function take<Name extends keyof Registrations>(...names: Name[]): Pick<Registrations, Name> {
    return Object.fromEntries(names.map((name) => [name, get(name)])) as Pick<Registrations, Name>;
  }
}
