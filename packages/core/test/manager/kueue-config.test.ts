import { expect } from 'chai';
import { StartupError } from '../../src/base/errors.ts';
import { configOf } from '../../src/manager/config.ts';
import { buoyPlugin } from '../support/buoy.ts';

const plugins = [buoyPlugin()];
const configured = (kueue) => configOf({ plugins, kueue }).plugins[0].active.kueue;

describe("an operator's options for Kueue", () => {
  for (const selector of [
    '',
    'team',
    '!example.com/open',
    'team=a,tier == b , zone!=c',
    'team=',
    'kubernetes.io/metadata.name notin (kube-system, kueue-system),team in(a)',
    'rank>2,rank < 9',
  ]) {
    it(`take the selector "${selector}"`, () => {
      const kueue = { managedJobsNamespaceSelector: selector };
      expect(configured(kueue)).to.eql(kueue);
    });
  }

  for (const [selector, cause] of [
    [' ', '"" is not one of key, !key'],
    ['team=a,', '"" is not one of'],
    ['=a', '"=a" is not one of'],
    ['team in a', '"team in a" is not one of'],
    ['team in (a,b', '"team in (a" is not one of'],
    ['team: a', '"team: a" is not one of'],
    ['!team=a', '"!team=a" is not one of'],
    ['rank>high', '"rank>high" is not one of'],
    ['team=a b', 'the value "a b" must be a valid label value'],
    ['team in (a,-b)', 'the value "-b" must be'],
    ['Example.com/team', 'the prefix of the key "Example.com/team" must be an RFC 1123 subdomain'],
    ['example.com/', 'the key "example.com/" needs a name'],
    [{ matchLabels: { team: 'a' } }, 'must be a label selector as text'],
  ]) {
    it(`refuse the selector ${JSON.stringify(selector)}`, () => {
      expect(() => configured({ managedJobsNamespaceSelector: selector })).to.throw(
        StartupError,
        `kueue.managedJobsNamespaceSelector: ${cause}`,
      );
    });
  }

  it('refuse to copy what cannot be a label', () => {
    expect(() => configured({ labelKeysToCopy: ['team', 'example.com/*'] })).to.throw(
      StartupError,
      'kueue.labelKeysToCopy: the key "example.com/*" needs a name',
    );
  });
});
