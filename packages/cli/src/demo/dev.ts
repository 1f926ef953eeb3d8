import { findAbove } from '../find-above.ts';
import { shellQuoted } from '../shell-quoted.ts';
import { placementIn, SPOT } from './pools.ts';
import { inSession, type DemoOptions } from './session.ts';

/** Keeps the demo's cluster and operator up until the signal aborts. */
export function runDev(options: DemoOptions = {}): Promise<void> {
  return inSession(options, async ({ cluster, narrator }) => {
    const { layout, kubectlDirectory } = cluster.controlPlane;
    const { nodeSelector, tolerations } = placementIn(SPOT);
    // Both pools are tainted, so a workload that names neither needs somewhere else to run.
    await cluster.nodes.add(...Array.from({ length: 4 }, (_, index) => ({ name: `open-${index + 1}` })));

    narrator.step('Use it from another terminal, and press Ctrl-C here to stop');
    narrator.say(`export KUBECONFIG=${shellQuoted(cluster.kubeconfig)}`);
    narrator.say(`export PATH=${shellQuoted(kubectlDirectory)}:"$PATH"`);
    // Only a server-side apply of a JobSet can be repeated: the other kind drops defaults that are immutable.
    const example = shellQuoted(findAbove('examples/jobset/basic.yaml'));
    narrator.say(`kubectl apply --server-side -f ${example}`);
    narrator.say('kubectl get jobsets,jobs,pods -o wide');
    narrator.say('');
    narrator.say(
      'Pods run until they are deleted. They land on the untainted nodes open-1 to open-4, or on spot with',
    );
    narrator.say(JSON.stringify({ nodeSelector, tolerations }));
    narrator.say(`The logs of the operator and the control plane are in ${layout.directory}.`);
    await new Promise<never>(() => {});
  });
}
