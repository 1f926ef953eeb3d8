import { existsSync, globSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect } from 'chai';

const root = fileURLToPath(new URL('../..', import.meta.url));
const read = (file) => readFileSync(join(root, file), 'utf8');
const linksIn = (page) =>
  [...read(page).matchAll(/\]\(([^)#:]+)(?:#[^)]*)?\)/g)].map(([, target]) => join(dirname(page), target));

describe('the manual', () => {
  it('links only to files that exist', () => {
    const pages = globSync(['*.md', 'docs/**/*.md'], { cwd: root });
    expect(pages.flatMap(linksIn).filter((target) => !existsSync(join(root, target)))).to.eql([]);
  });

  it('lists every page in its index', () => {
    const pages = globSync(['docs/*.md', 'docs/kinds/*.md'], { cwd: root });
    expect([...linksIn('docs/README.md'), 'docs/README.md']).to.include.members(pages);
  });

  it("shows a real plugin's declaration in the README", () => {
    const [, shown] = /```ts\n(.*?)```/s.exec(read('README.md'));
    expect(read('plugins/pathwaysjob/src/plugin.ts')).to.contain(shown);
  });
});
