import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { settingsOf } from '../../image/dockerfile.ts';

const dockerfile = readFileSync(join(import.meta.dirname, '../../../Dockerfile'), 'utf8');

describe('the settings of a Dockerfile', () => {
  it('come from its last stage alone', () => {
    const lines = [
      'FROM node AS assemble',
      'USER 1',
      'RUN make',
      '',
      '# Last',
      'FROM scratch',
      'ENV A=1',
      'ENV B=x=y',
    ];
    lines.push('LABEL a.b=c', 'ENTRYPOINT ["/a b"]', 'CMD []');
    expect(settingsOf(lines.join('\n'))).to.eql({
      Env: ['A=1', 'B=x=y'],
      Labels: { 'a.b': 'c' },
      Entrypoint: ['/a b'],
      Cmd: [],
    });
  });

  for (const line of [
    'FROM debian',
    'RUN true',
    'COPY a /a',
    'ENV A=$B',
    'ENV A="b"',
    'ENV A=1 B=2',
    'CMD run',
  ]) {
    it(`are refused if Docker would make something else of ${line}`, () => {
      expect(() => settingsOf(`FROM scratch\n${line}`)).to.throw(`"${line}" cannot be reproduced`);
    });
  }

  it("give the operator a numeric user, which the kubelet can tell from root, and the command's launcher", () => {
    expect(settingsOf(dockerfile)).to.deep.include({
      User: '65532:65532',
      Entrypoint: ['/opt/coxswain/bin/coxswain'],
    });
  });

  it('name the Node that the tests run on', () => {
    expect(dockerfile).to.include(`/node:${process.versions.node}-`);
  });
});
