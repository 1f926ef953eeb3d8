import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';

/** The package's own folder, or that of the command which it is bundled into. */
function holderOfToolchain(directory = import.meta.dirname): string {
  if (existsSync(join(directory, 'toolchain/install.sh'))) return directory;
  if (dirname(directory) === directory) throw new Error('this copy of the testkit came without toolchain/');
  return holderOfToolchain(dirname(directory));
}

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
  const scripts = join(holderOfToolchain(), 'toolchain');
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
  const checkout = ['..', '../..']
    .map((way) => join(holderOfToolchain(), way))
    .find((folder) => existsSync(join(folder, 'hack/toolchain.sh')));
  if (checkout) return join(checkout, '.tools');
  return join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'coxswain');
}
