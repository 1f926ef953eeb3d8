import { join } from 'node:path';
import { freePort } from '../free-port.ts';

/** The addresses and files of one control plane. */
export interface Layout {
  directory: string;
  apiServerPort: number;
  apiServerUrl: string;
  etcdUrl: string;
  etcdPeerUrl: string;
  /** The API server makes this itself, with its authority, at its first start. */
  certificate: string;
  certificateKey: string;
  serviceAccountKey: string;
  tokens: string;
  adminKubeconfig: string;
  operatorKubeconfig: string;
  auditPolicy: string;
  auditLog: string;
}

export async function planLayout(directory: string): Promise<Layout> {
  const [apiServerPort, etcdPort, etcdPeerPort] = await Promise.all([freePort(), freePort(), freePort()]);
  return {
    directory,
    apiServerPort,
    apiServerUrl: `https://127.0.0.1:${apiServerPort}`,
    etcdUrl: `http://127.0.0.1:${etcdPort}`,
    etcdPeerUrl: `http://127.0.0.1:${etcdPeerPort}`,
    certificate: join(directory, 'apiserver.crt'),
    certificateKey: join(directory, 'apiserver.key'),
    serviceAccountKey: join(directory, 'service-accounts.key'),
    tokens: join(directory, 'tokens.csv'),
    adminKubeconfig: join(directory, 'kubeconfig'),
    operatorKubeconfig: join(directory, 'operator.kubeconfig'),
    auditPolicy: join(directory, 'audit-policy.yaml'),
    auditLog: join(directory, 'audit.log'),
  };
}
