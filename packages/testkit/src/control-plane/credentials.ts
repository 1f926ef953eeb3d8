import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { stringify } from 'yaml';
import type { Layout } from './layout.ts';

/** The user whose requests the audit log records. */
const OPERATOR_USER = 'coxswain-operator';

const AUDIT_POLICY = {
  apiVersion: 'audit.k8s.io/v1',
  kind: 'Policy',
  omitStages: ['RequestReceived'],
  rules: [{ level: 'Request', users: [OPERATOR_USER] }],
};

/** Writes the users with their kubeconfigs, the key that signs service account tokens, and the audit policy. */
export async function writeCredentials(layout: Layout): Promise<void> {
  const users = [
    { name: 'admin', token: randomUUID(), kubeconfig: layout.adminKubeconfig },
    { name: OPERATOR_USER, token: randomUUID(), kubeconfig: layout.operatorKubeconfig },
  ];
  const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  await writeFile(layout.serviceAccountKey, privateKey.export({ type: 'sec1', format: 'pem' }));
  await writeFile(layout.auditPolicy, stringify(AUDIT_POLICY));
  await writeFile(
    layout.tokens,
    users.map(({ name, token }) => `${token},${name},${name},system:masters\n`),
  );
  for (const { kubeconfig, token } of users) await writeKubeconfig(kubeconfig, layout, token);
}

export async function writeKubeconfig(file: string, layout: Layout, token: string): Promise<void> {
  const name = 'coxswain-test';
  const kubeconfig = {
    apiVersion: 'v1',
    kind: 'Config',
    clusters: [
      { name, cluster: { server: layout.apiServerUrl, 'certificate-authority': layout.certificate } },
    ],
    users: [{ name, user: { token } }],
    contexts: [{ name, context: { cluster: name, user: name } }],
    'current-context': name,
  };
  await writeFile(file, stringify(kubeconfig), { mode: 0o600 });
}
