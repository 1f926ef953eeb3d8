import { startCluster } from '@coxswain/testkit';
import { startUpstream } from '../support/upstream.ts';
import { UPSTREAM_NAMES } from '../support/upstream-manifests.ts';
const c = await startCluster();
try { await startUpstream(c, UPSTREAM_NAMES, {unthrottled:true}); const namespace=await c.createNamespace();
for (const k of ['jobset','mpijob','trainjob','pathwaysjob']) await c.apply(`examples/${k}/basic.yaml`,{namespace});
await new Promise(r=>setTimeout(r,4000));
console.log(await c.kubectl('get','jobs,leases','-A')); } finally { await c.stop(); }
process.exit()
