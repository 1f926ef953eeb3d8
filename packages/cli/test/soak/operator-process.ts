import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { openSync, closeSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { eventually, freePort } from '@coxswain/testkit';

const COMMAND = fileURLToPath(new URL('../../../../bin/coxswain', import.meta.url));
/** Ends the operator when this process ends, however it does. It does not keep the operator from exiting. */
const TETHER = "--import=data:text/javascript,process.on('disconnect',()=>process.exit(1)).channel.unref()";

/** The shipped command, which can be killed and started again on the same ports. */
export async function startOperatorProcess(
  cluster,
  { server, env = {}, command = COMMAND, leaderElection = false, flags = [] } = {},
) {
  const { directory, apiServerUrl } = cluster.controlPlane.layout;
  const kubeconfig = join(directory, 'soak.kubeconfig');
  const text = readFileSync(cluster.operatorKubeconfig, 'utf8');
  writeFileSync(kubeconfig, text.replace(apiServerUrl, server ?? apiServerUrl));
  const [webhooks, health] = [await freePort(), await freePort()];
  const args = ['run', `--kubeconfig=${kubeconfig}`, `--leader-elect=${leaderElection}`, ...flags];
  args.push(`--webhook-url=https://127.0.0.1:${webhooks}`, `--health-addr=127.0.0.1:${health}`);

  const operator = {
    child: undefined,
    get: (path) => fetch(`http://127.0.0.1:${health}${path}`),
    isAlive: () => operator.child.exitCode === null && operator.child.signalCode === null,
    async start() {
      const log = openSync(join(directory, 'operator.log'), 'a');
      operator.child = spawn(command, args, {
        env: { ...process.env, ...env, NODE_OPTIONS: `${TETHER} ${env.NODE_OPTIONS ?? ''}` },
        stdio: ['ignore', log, log, 'ipc'],
      });
      closeSync(log);
      await eventually(async () => (await operator.get('/readyz')).ok, { timeoutMs: 180_000 });
    },
    async kill(signal = 'SIGKILL') {
      if (operator.isAlive() && operator.child.kill(signal)) await once(operator.child, 'exit');
    },
  };
  await operator.start();
  return operator;
}
