import { dirname } from 'node:path';
import { expect } from 'chai';
import { read, scratchFolder } from '../support/scratch.ts';

const CLEAN = 'apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\ndata:\n  text: |\n    größe\n    二\n';
const OBJECT = {
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: { name: 'a' },
  data: { text: 'größe\n二\n' },
};
const utf16 = (text) => Buffer.from(text, 'utf16le');

describe('Reading files', () => {
  const write = scratchFolder();

  const forms = {
    'a byte order mark': `\uFEFF${CLEAN}`,
    CRLF: CLEAN.replaceAll('\n', '\r\n'),
    'CR alone': CLEAN.replaceAll('\n', '\r'),
    'UTF-16 with a mark': utf16(`\uFEFF${CLEAN}`),
    'UTF-16 without a mark': utf16(CLEAN),
    'big-endian UTF-16 with a mark': utf16(`\uFEFF${CLEAN}`).swap16(),
    'big-endian UTF-16 without a mark': utf16(CLEAN).swap16(),
    'comments and empty documents': `# a\n---\n---\n# b\n\uFEFF${CLEAN}...\n--- # c\nnull\n`,
    'anchors and merge keys': CLEAN.replace('  name: a', '  <<: [&first {name: a}, {name: b}, *first]'),
    "a map that is continued at its key's indentation": CLEAN.replace('\n  name: a', ' {\nname:\n"a"\n}'),
    'a List with no items before it': `apiVersion: v1\nkind: List\n---\n${CLEAN}`,
    'JSON with tabs': JSON.stringify(OBJECT, undefined, '\t'),
    'a List': JSON.stringify({ apiVersion: 'v1', kind: 'List', items: [OBJECT] }),
    'a list from the API server': JSON.stringify({
      apiVersion: 'v1',
      kind: 'ConfigMapList',
      items: [{ metadata: OBJECT.metadata, data: OBJECT.data }],
    }),
  };
  for (const [form, content] of Object.entries(forms)) {
    it(`gives the same object with ${form}`, async () => {
      expect(await read([write(content)])).to.deep.include({ manifests: [OBJECT], remarks: [] });
    });
  }

  it('reads JSON objects that follow one another, and keeps count of the lines', async () => {
    const second = { ...OBJECT, data: { text: '"}{' } };
    const { objects, manifests } = await read([
      write(`${JSON.stringify(second)}\n\n${JSON.stringify(OBJECT)}`),
    ]);
    expect(manifests).to.eql([second, OBJECT]);
    expect(objects[1].placeOf('data.text').line).to.equal(3);
  });

  it('finds the line of a field, whatever its keys hold, or of what is nearest', async () => {
    const text = `${CLEAN}list:\n  - x\n  - a.b/c:\n      d: 1\n`;
    const [{ placeOf }] = (await read([write(text)])).objects;
    const fields = ['metadata.name', 'list[1].a.b/c.d', 'list[1][a.b/c].d', 'list[1].absent', ''];
    expect(fields.map((field) => placeOf(field).line)).to.eql([4, 12, 12, 11, 1]);
  });

  it('reads the manifests of a folder in order, and its folders only when asked', async () => {
    const named = (name) => CLEAN.replace('name: a', `name: ${name}`);
    const folder = dirname(write(named('b'), 'folder/b.yml'));
    write(JSON.stringify(OBJECT), 'folder/a.json');
    write(named('c'), 'folder/inner/c.yaml');
    write('# Notes: [', 'folder/README.md');
    const [flat, deep] = [await read([folder]), await read([folder], true)];
    expect(flat.manifests.map(({ metadata }) => metadata.name)).to.eql(['a', 'b']);
    expect(flat.remarks.map(({ message }) => message)).to.eql(['this folder is read only with --recursive']);
    expect(deep.manifests.map(({ metadata }) => metadata.name)).to.eql(['a', 'b', 'c']);
  });

  it('warns of a repeated key, and takes the last', async () => {
    const { manifests, remarks } = await read([write(`${CLEAN}kind: Secret\n`)]);
    expect(manifests[0].kind).to.equal('Secret');
    expect(remarks).to.have.length(1);
    expect(remarks[0]).to.include({ severity: 'warning', line: 9 });
  });

  const levels = (count, line) => Array.from({ length: count }, (_, at) => line(at + 1, at)).join('\n');
  const faults = {
    'broken YAML': [`${CLEAN}\tx: 1\n`, 9, /not valid YAML/],
    'a list that is never closed': [`${CLEAN}x: [a,\n`, 10, /not valid YAML/],
    'a quote that is never closed': [`x: "a\n${CLEAN}`, 10, /quoted text starts on line 1/],
    'a quote that a later one closes': [`x: "a\n${CLEAN}y: "b"\n`, 10, /quoted text starts on line 1/],
    'a no-break space': [CLEAN.replace('kind: ', 'kind:\u00A0'), 2, /has a no-break space/],
    'a list where an object belongs': ['\n- a\n', 2, /must be a map/],
    'a missing kind': ['apiVersion: v1\n', 1, /kind: is required/],
    'Latin-1': [Buffer.from(CLEAN, 'latin1'), 7, /not valid UTF-8/],
    'a control character': ['a: 1\nb: \x1b[31m and some more text\n', 2, /control character/],
    infinity: [`${CLEAN}x: .inf\n`, 9, /cannot store/],
    'an unfilled template': [`${CLEAN}x: {{ .Values.x }}\n`, 9, /template/],
    'an alias of itself': ['a: &a [*a]\n', 1, /no anchor &a/],
    'an alias bomb': [
      `a0: &a0 x\n${levels(60, (n, m) => `a${n}: &a${n} [*a${m}, *a${m}]`)}`,
      19,
      /aliases expand/,
    ],
    'a merge bomb': [
      `a0: &a0 {k: ${'x'.repeat(2 ** 20)}}\n${levels(99, (n) => `a${n}: {<<: *a0}`)}`,
      65,
      /aliases expand/,
    ],
    'deep nesting': ['['.repeat(100_000), 1, /nested more than/],
    'deep nesting through aliases': [
      `a0: &a0 x\n${levels(300, (n, m) => `a${n}: &a${n} [*a${m}]`)}`,
      202,
      /nested more than/,
    ],
    'too many tokens': ['#\n'.repeat(300_000), undefined, /split it into smaller files/],
    'too many bytes': [Buffer.alloc(17 * 2 ** 20, '#'), undefined, /larger than 16 MiB/],
  };
  for (const [fault, [content, line, message]] of Object.entries(faults)) {
    it(`names the file, line and cause for ${fault}`, async () => {
      const file = write(content);
      const { remarks } = await read([file]);
      expect(remarks).to.have.length(1);
      expect(remarks[0]).to.include({ file, line, severity: 'error' });
      expect(remarks[0].message).to.match(message);
    });
  }

  it('goes on after a missing file and a broken document', async () => {
    const { manifests, remarks } = await read(['absent.yaml', write(`a: b: c\n---\n${CLEAN}`)]);
    expect(manifests).to.eql([OBJECT]);
    expect(remarks.map(({ line }) => line)).to.eql([undefined, 1]);
  });
});
