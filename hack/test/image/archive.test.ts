import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from 'chai';
import { writeArchive } from '../../image/archive.ts';

describe('an image archive', () => {
  let folder: string;
  const at = (path: string) => join(folder, path);
  const write = (file: string, root = 'root') =>
    writeArchive({ name: 'example:1', root: at(root), settings: { User: '7' } }, at(file));

  beforeEach(() => {
    folder = mkdtempSync(join(tmpdir(), 'image test '));
    mkdirSync(at('root'));
    writeFileSync(at('root/greeting'), 'hello');
  });

  afterEach(() => rmSync(folder, { recursive: true }));

  it('has the name, the settings, and the files under their digest', async () => {
    await write('image.tar');

    const member = (name: string) => execFileSync('tar', ['-xOf', at('image.tar'), name]);
    const [manifest] = JSON.parse(member('manifest.json').toString());
    const { config, rootfs } = JSON.parse(member(manifest.Config).toString());
    const layer = member(manifest.Layers[0]);
    expect(manifest.RepoTags).to.eql(['example:1']);
    expect(config).to.eql({ User: '7' });
    expect(rootfs.diff_ids).to.eql([`sha256:${createHash('sha256').update(layer).digest('hex')}`]);
    expect(execFileSync('tar', ['-xO', './greeting'], { input: layer }).toString()).to.equal('hello');
  });

  it('has the same bytes whenever the files were written', async () => {
    await write('first.tar');
    utimesSync(at('root/greeting'), 1000, 1000);
    await write('second.tar');
    expect(readFileSync(at('first.tar')).equals(readFileSync(at('second.tar')))).to.equal(true);
  });

  it('leaves nothing behind that a cache could mistake for it when packing fails', async () => {
    expect(await write('image.tar', 'absent').catch(String)).to.include('absent');
    expect(readdirSync(folder)).to.eql(['root']);
  });
});
