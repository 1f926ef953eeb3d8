import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from 'chai';
import { fillerFor } from '../../src/scaffold/placeholders.ts';
import { scaffold } from '../../src/scaffold/scaffold.ts';

describe('coxswain new-plugin', () => {
  let folder: string;

  beforeEach(() => void (folder = mkdtempSync(join(tmpdir(), 'scaffold-'))));
  afterEach(() => rmSync(folder, { recursive: true }));

  const refusal = (target, names = {}) =>
    scaffold(target, { kind: 'Sweep', group: 'example.com', ...names }).catch((error) => error.message);

  for (const [kind, group, filled] of [
    ['Sweep', 'example.com', 'Sweep sweep sweeps.example.com'],
    ['GridSearch', 'ml.example.com', 'GridSearch gridsearch gridsearches.ml.example.com'],
    ['Study', 'mykind.example.com', 'Study study studies.mykind.example.com'],
  ]) {
    it(`spells the names of a ${kind}`, () => {
      expect(fillerFor({ kind, group })('MyKind mykind mykinds.my.group')).to.equal(filled);
    });
  }

  for (const [names, message] of [
    [{ kind: 'sweep' }, '--kind: "sweep" cannot be used: start with a capital'],
    [{ kind: "It's" }, 'letters and digits'],
    [{ kind: 'JobSet' }, 'a built-in plugin has that name'],
    [{ group: 'example' }, '--group: "example" cannot be used: use a domain'],
    [{ group: 'Example.com' }, '--group: "Example.com" cannot be used'],
    [{ group: 'batch.k8s.io' }, 'reserved for Kubernetes'],
  ]) {
    it(`refuses ${JSON.stringify(names)}, and writes nothing`, async () => {
      expect(await refusal(join(folder, 'new'), names)).to.include(message);
      expect(readdirSync(folder)).to.deep.equal([]);
    });
  }

  it('overwrites nothing', async () => {
    mkdirSync(join(folder, 'src'));
    writeFileSync(join(folder, 'README.md'), 'mine');
    expect(await refusal(folder)).to.include('already has README.md, src');
    expect(await refusal(join(folder, 'README.md'))).to.include('README.md is not a folder');
    expect(readdirSync(folder)).to.deep.equal(['README.md', 'src']);
  });
});
