import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { blocksOf, read } from './markdown.ts';

/** Runs the samples of a page, in a folder that lasts as long as the suite in which this is called. */
export function samplesOf(page) {
  let folder;
  before(() => (folder = mkdtempSync(join(tmpdir(), 'coxswain-samples-'))));
  after(() => rmSync(folder, { recursive: true }));

  function writeBeside(name, text) {
    writeFileSync(join(folder, name), text);
    return join(folder, name);
  }

  /** Imports the first sample that has these words. */
  function sampleWith(words, edit = (text) => text) {
    const { text } = blocksOf(read(page)).find((block) => block.text.includes(words));
    const located = (_, name) => JSON.stringify(import.meta.resolve(name));
    return import(writeBeside(`${words}.mts`, edit(text).replaceAll(/'(@coxswain\/\w+)'/g, located)));
  }

  return { sampleWith, writeBeside };
}
