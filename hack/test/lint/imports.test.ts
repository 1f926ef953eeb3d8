import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect } from 'chai';
import { ROOT } from '../../pack/workspace.ts';

const CORE = 'packages/core/src';
const PACKAGES = {
  ...Object.fromEntries(['sdk', 'kube', 'core', 'testkit', 'cli'].map((name) => [name, `packages/${name}`])),
  'plugin-jobset': 'plugins/jobset',
};
const ENTRIES = {
  '.': './src/index.ts',
  './internal': './src/internal.ts',
  './distributed': './src/other.ts',
};
const LAYERS =
  'base plugin plan queue reconcile controller certificates metrics server webhook manager tooling'.split(
    ' ',
  );

/** A folder, the text of a file in it, and the rule that the file breaks. */
const CASES = [
  ['packages/kube/src', "import { clone } from '@coxswain/sdk';"],
  ['packages/cli/src', "import plugin from '@coxswain/plugin-jobset';"],
  ['packages/cli/src', "import { Preview } from '@coxswain/core/internal';"],
  ['plugins/trainjob/src', "import { jobSets } from '@coxswain/plugin-jobset';"],
  ['plugins/mpijob/src', "import { hostfile } from '@coxswain/sdk/distributed';"],
  [`${CORE}/recovery`, "import '../plan/leaf.ts';"],
  [`${CORE}/plan/lifecycles`, "import '../leaf.ts';"],
  [`${CORE}/reconcile`, "import '@coxswain/kube'; import '../base/clock.ts'; import '../recovery/leaf.ts';"],

  ['packages/sdk/src', "import type { KubeClient } from '@coxswain/kube';", 'package-direction'],
  ['packages/kube/src', "export * from '@coxswain/core';", 'package-direction'],
  [CORE, "await import('@coxswain/testkit');", 'package-direction'],
  [CORE, "type Command = import('@coxswain/cli').Command;", 'package-direction'],
  ['packages/testkit/src', "import plugin from '@coxswain/plugin-jobset';", 'package-direction'],
  ['plugins/jobset/src', "import { KubeClient } from '@coxswain/kube';", 'package-direction'],
  ['examples/plugins/sweep/src', "import '@coxswain/core';", 'package-direction'],
  ['plugins/jobset/src', "import '../../../packages/sdk/src/index.ts';", 'package-by-name'],
  ['plugins/jobset/src', "import '@coxswain/sdk/src/index.ts';", 'unresolved'],
  ['plugins/jobset/src', "import { parse } from 'yaml';", 'undeclared'],
  ['plugins/jobset/src', "import { isResource } from '@coxswain/sdk/internal';", 'internal-entry'],
  ['examples/plugins/sweep/src', "import '@coxswain/sdk/internal';", 'internal-entry'],

  ...LAYERS.slice(1).flatMap((later, index) => [
    [`${CORE}/${later}`, `import '../${LAYERS[index]}/leaf.ts';`],
    [`${CORE}/${LAYERS[index]}`, `import type { A } from '../${later}/leaf.ts';`, 'core-layer'],
  ]),
  [`${CORE}/queue`, "import '../recovery/leaf.ts';", 'core-layer'],
  [`${CORE}/recovery`, "import '../queue/leaf.ts';", 'core-layer'],
  [`${CORE}/tooling`, "import '../index.ts';", 'core-layer'],
  [`${CORE}/unlisted`, "import '../base/leaf.ts';", 'core-layer'],

  [`${CORE}/plan`, "import type { ApiError } from '@coxswain/kube';", 'core-purity'],
  [`${CORE}/plan`, "import '../base/clock.ts';", 'core-purity'],
  [`${CORE}/queue`, "import { systemClock } from '@coxswain/kube/internal';", 'core-purity'],
  [`${CORE}/queue`, "import { setTimeout as sleep } from 'node:timers/promises';", 'core-purity'],
  [`${CORE}/recovery`, "import { timer } from 'rxjs';", 'core-purity'],
];

const CYCLES = {
  'plugins/files/src/a.ts': "import './b.ts';",
  'plugins/files/src/b.ts': "import type { A } from './a.ts';",
  'plugins/folders/src/left/a.ts': "import '../right/leaf.ts';",
  'plugins/folders/src/left/leaf.ts': '',
  'plugins/folders/src/right/deep/a.ts': "import type { A } from '../../left/leaf.ts';",
  'plugins/folders/src/right/leaf.ts': '',
};

describe('the import rules', () => {
  let root: string;
  let violations;

  const brokenBy = (path: string) =>
    violations.filter(({ from }) => from.startsWith(path)).map(({ rule }) => rule.name);

  function write(file: string, text = '') {
    mkdirSync(dirname(join(root, file)), { recursive: true });
    writeFileSync(join(root, file), text);
  }

  before(() => {
    root = mkdtempSync(join(tmpdir(), 'coxswain-imports-'));
    mkdirSync(join(root, 'node_modules/@coxswain'), { recursive: true });
    for (const [name, folder] of Object.entries(PACKAGES)) {
      write(`${folder}/package.json`, JSON.stringify({ exports: ENTRIES, dependencies: { rxjs: '*' } }));
      for (const entry of Object.values(ENTRIES)) write(`${folder}/${entry}`);
      symlinkSync(join(root, folder), join(root, 'node_modules/@coxswain', name));
    }
    for (const layer of [...LAYERS, 'recovery']) write(`${CORE}/${layer}/leaf.ts`);
    write(`${CORE}/base/clock.ts`);
    for (const name of ['rxjs', 'yaml']) write(`node_modules/${name}/index.js`);
    for (const [index, [folder, code]] of CASES.entries()) write(`${folder}/case-${index}.ts`, code);
    for (const [file, code] of Object.entries(CYCLES)) write(file, code);

    const flags = ['--config', join(ROOT, 'hack/lint/imports.js'), '--output-type', 'json'];
    const output = execFileSync('depcruise', [...flags, 'packages', 'plugins', 'examples'], {
      cwd: root,
      encoding: 'utf8',
      maxBuffer: Infinity,
    });
    ({ violations } = JSON.parse(output).summary);
  });
  after(() => rmSync(root, { recursive: true }));

  for (const [index, [folder, code, rule]] of CASES.entries()) {
    it(`${rule ? 'refuse' : 'allow'} in ${folder}: ${code}`, () => {
      expect(brokenBy(`${folder}/case-${index}.ts`)).to.eql(rule ? [rule] : []);
    });
  }

  it('refuse a cycle between files', () => {
    expect(new Set(brokenBy('plugins/files'))).to.eql(new Set(['file-cycle']));
  });

  it('refuse a cycle between folders whose files form none', () => {
    expect(new Set(brokenBy('plugins/folders'))).to.eql(new Set(['folder-cycle']));
  });
});
