import type mpijob from '@coxswain/plugin-mpijob';
import { defineExtension, upsertBy, withPods } from '@coxswain/sdk';

export default defineExtension<typeof mpijob>({
  name: 'metrics-sidecar',
  extends: 'mpijob',
  apply: (plugin) =>
    withPods(plugin, ({ spec }, { workload }) => {
      const sidecar = {
        name: 'metrics',
        image: 'registry.example.com/metrics-agent:1',
        env: [{ name: 'JOB_NAME', value: workload.metadata.name }],
        resources: { requests: { cpu: '10m', memory: '32Mi' } },
        // Such an init container runs beside the others and is stopped after them, so the launcher can finish.
        restartPolicy: 'Always',
      };
      spec.initContainers = upsertBy(spec.initContainers, sidecar, 'name');
    }),
});
