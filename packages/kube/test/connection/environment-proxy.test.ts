import { expect } from 'chai';
import { environmentProxy } from '../../src/connection/environment-proxy.ts';

describe('the proxy from the environment', () => {
  const PROXY = 'http://proxy.invalid:3128';

  for (const [server, env, expected] of [
    ['https://api.invalid', { HTTPS_PROXY: PROXY, https_proxy: 'other' }, PROXY],
    ['https://api.invalid', { HTTPS_PROXY: '', https_proxy: 'proxy.invalid:3128' }, PROXY],
    ['https://api.invalid', { HTTP_PROXY: PROXY, ALL_PROXY: PROXY }, undefined],
    ['https://api.invalid', { HTTPS_PROXY: PROXY, no_proxy: '*' }, undefined],
    ['http://api.invalid', { HTTPS_PROXY: PROXY }, undefined],
    ['http://api.invalid', { HTTP_PROXY: PROXY }, PROXY],
  ] as const) {
    it(`is ${expected} for ${server} under ${JSON.stringify(env)}`, () => {
      expect(environmentProxy(new URL(server), env)).to.equal(expected);
    });
  }

  for (const [NO_PROXY, direct, proxied] of [
    ['', ['localhost:6443', '127.0.0.2', '[::1]'], ['a.invalid', 'a.invalid.', '10.0.0.1']],
    ['b.invalid, A.Invalid ,', ['a.invalid', 'x.a.invalid'], ['xa.invalid']],
    ['.a.invalid,*.b.invalid', ['x.a.invalid', 'x.b.invalid'], ['a.invalid', 'b.invalid']],
    ['a.invalid:443,10.0.0.1:6443', ['a.invalid', '10.0.0.1:6443'], ['a.invalid:6443', '10.0.0.1']],
    ['10.96.0.0/12,fd00::/8', ['10.100.0.1', '[fd12::1]'], ['10.112.0.1', '[fe00::1]']],
    ['fd00:0::1,[fd00::2]:6443', ['[fd00::1]:1', '[fd00::2]:6443'], ['[fd00::2]']],
    ['10.0.0.0/99,0.0.1,:443,/,::/0', [], ['10.0.0.1', 'a.invalid']],
  ] as const) {
    it(`follows NO_PROXY=${NO_PROXY}`, () => {
      const isDirect = (host: string) =>
        !environmentProxy(new URL(`https://${host}`), { HTTPS_PROXY: PROXY, NO_PROXY });
      expect([...direct, ...proxied].filter(isDirect)).to.eql(direct);
    });
  }
});
