import { readFileSync } from 'node:fs';
import { expect } from 'chai';

const read = (path) => readFileSync(new URL(path, import.meta.url), 'utf8');

describe('the example extensions', () => {
  for (const file of ['metrics-sidecar.ts', 'deepspeed.ts']) {
    it(`keep ${file} under 30 lines, and the manual shows it as it is`, () => {
      const text = read(`../src/${file}`);
      expect(text.trimEnd().split('\n').length).to.be.below(30);
      expect(read('../../../../docs/plugins/extending.md')).to.include(text);
    });
  }
});
