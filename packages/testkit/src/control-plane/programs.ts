import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';

const PACKAGE_ROOT = join(import.meta.dirname, '../..');

/** The folders that hold the programs. */
export interface Programs {
  kubernetes: string;
  etcd: string;
}

/** Installs etcd and the Kubernetes version that `KUBERNETES_VERSION` names, unless they are there already. */
export async function installPrograms(): Promise<Programs> {
  return { kubernetes: await install('kubernetes'), etcd: await install('etcd') };
}

async function install(tool: string): Promise<string> {
  const scripts = join(PACKAGE_ROOT, 'toolchain');
  const command = [join(scripts, 'install.sh'), toolsDirectory(), join(scripts, `${tool}.sh`)];
  try {
    return (await promisify(execFile)('bash', command)).stdout.trim();
  } catch (error) {
    const { stderr, message } = error as Error & { stderr?: string };
    throw new Error(`cannot install ${tool}: ${stderr?.trim() || message}`, { cause: error });
  }
}

function toolsDirectory(): string {
  if (process.env.COXSWAIN_TOOLS_DIR) return process.env.COXSWAIN_TOOLS_DIR;
  const checkout = join(PACKAGE_ROOT, '../..');
  if (existsSync(join(checkout, 'hack/toolchain.sh'))) return join(checkout, '.tools');
  return join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'coxswain');
}
