import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from 'chai';
import { wireBreaksBetween } from '../../release/corrected-wire.ts';

const wire = (key) =>
  `export type Wire<M> = M extends Date ? string : M extends (infer I)[] ? Wire<I>[]
    : M extends object ? { [K in keyof M as ${key}]: Wire<M[K]> } : M;`;

describe('the comparison of two versions of Wire', () => {
  it('allows the corrected names, and no other change', () => {
    const folder = mkdtempSync(join(tmpdir(), 'coxswain-wire-'));
    after(() => rmSync(folder, { recursive: true }));
    const [released, current] = [join(folder, 'released.mts'), join(folder, 'current.mts')];
    writeFileSync(released, wire('K'));
    writeFileSync(current, wire("K extends `_${infer Rest}` ? Rest : K extends 'ref' ? '$ref' : K"));
    const breaks = wireBreaksBetween(released, current);
    // This renaming also takes a program's own fields, and turns its read-only lists into objects.
    expect(breaks).to.include.members([
      'Own3._id: is gone',
      'Own3.ref: is gone',
      'Own5.list.map: is now required',
    ]);
    expect(breaks.filter((text) => !/^Own[35]\./.test(text))).to.eql([]);
  });
});
