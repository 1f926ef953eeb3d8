import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { eventually } from '@coxswain/testkit';
import { expect } from 'chai';
import { afterTest, cleanUp } from './support/helpers.ts';
import { PROTOCOLS, scriptedServer, serverCertificate } from './support/scripted-server.ts';

describe('stopping the runtime', () => {
  afterEach(cleanUp);

  for (const protocol of PROTOCOLS) {
    it(`lets the process end in mid-list, mid-watch and mid-backoff over ${protocol}`, async () => {
      const server = await scriptedServer(protocol);
      server.answerAll((exchange) => {
        const { path, query } = exchange;
        if (path.endsWith('/pods')) return query.watch ? exchange.write('\n') : exchange.list(1);
        if (path.endsWith('/services')) return exchange.refuse(500);
        if (path.endsWith('/events')) return exchange.refuse(429, {}, { 'retry-after': '3600' });
        if (path.endsWith('/leases')) return exchange.reply(exchange.body);
        if (path.endsWith('/lock')) return exchange.refuse(404);
      });
      const script = join(import.meta.dirname, 'support/stopping-process.ts');
      const child = spawn(process.execPath, [script, server.url, serverCertificate.cert], {
        stdio: ['pipe', 'inherit', 'inherit'],
      });
      afterTest(() => child.kill());
      const exited = once(child, 'exit');
      await eventually(() => expect(server.exchanges).to.have.length(7));
      child.stdin.end();
      expect(await exited).to.deep.equal([0, null]);
    });
  }
});
