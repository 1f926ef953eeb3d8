import { expect } from 'chai';
import { eventually } from '../../src/index.ts';

const admission = (kind, plural) => ({
  group: 'admissionregistration.k8s.io',
  version: 'v1',
  kind,
  plural,
  clusterScoped: true,
});
const policies = admission('ValidatingAdmissionPolicy', 'validatingadmissionpolicies');
const bindings = admission('ValidatingAdmissionPolicyBinding', 'validatingadmissionpolicybindings');

/** Has a policy deny new objects of a kind, such as `probe`. Gives the function that lifts it. */
export function denyCreates(cluster, kind, namespaces, probe) {
  return denyUnless('false', ['CREATE'], cluster, kind, namespaces, probe);
}

/** The same for other operations too. The expression must be false for the creation of `probe`. */
export async function denyUnless(expression, operations, { client }, kind, namespaces, probe) {
  const [namespace] = namespaces;
  const metadata = { name: `deny-${namespace}` };
  const matchConstraints = {
    namespaceSelector: {
      matchExpressions: [{ key: 'kubernetes.io/metadata.name', operator: 'In', values: namespaces }],
    },
    resourceRules: [{ operations, apiGroups: [kind.group], apiVersions: ['*'], resources: [kind.plural] }],
  };
  const validations = [{ expression, message: 'not now' }];
  await client.create(policies, { metadata, spec: { matchConstraints, validations } });
  const spec = { policyName: metadata.name, validationActions: ['Deny'] };
  const binding = await client.create(bindings, { metadata, spec });
  await eventually(async () => {
    const manifest = { ...probe, metadata: { ...probe.metadata, namespace } };
    const refusal = await client.create(kind, manifest, { dryRun: true }).catch((error) => error);
    expect(refusal).to.include({ code: 422 });
    expect(refusal.message).to.include('not now');
  });
  return () => client.delete(bindings, binding.metadata, { propagation: 'Background' });
}
