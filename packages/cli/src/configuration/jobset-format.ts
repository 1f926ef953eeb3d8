import { address, boolean, mapOf, port, section, text } from './format.ts';
import type { FileFormat } from './format.ts';
import * as upstream from './upstream-sections.ts';

const shape = section({
  webhook: section({ port, host: text, certDir: text }),
  metrics: section({ bindAddress: address, certDir: text }),
  health: upstream.health,
  leaderElection: upstream.leaderElection,
  clientConnection: section(upstream.rateLimit),
  internalCertManagement: upstream.certManagement,
  tls: section(upstream.tls),
  featureGates: mapOf(boolean),
});

export const jobSetFormat: FileFormat<typeof shape> = {
  apiVersion: 'config.jobset.x-k8s.io/v1alpha1',
  shape,
  translate(document) {
    const { featureGates, metrics, internalCertManagement: certificates } = document;
    return {
      configuration: {
        featureGates,
        webhook: upstream.translateWebhook(document.webhook, certificates),
        metrics: metrics && {
          address: upstream.addressOf(metrics.bindAddress) ?? ':8443',
          authenticate: true,
          certDir: metrics.certDir || undefined,
        },
        health: upstream.translateHealth(document.health),
        leaderElection: upstream.translateElection(document.leaderElection),
        tls: upstream.translateTls(document.tls),
      },
      ignored: upstream.givenAmong(document, [
        'clientConnection.qps',
        'clientConnection.burst',
        ...(certificates?.enable === false ? [] : ['webhook.certDir']),
      ]),
    };
  },
};
