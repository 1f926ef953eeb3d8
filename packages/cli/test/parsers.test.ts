import { OfflinePlugins } from '@coxswain/core/internal';
import { expect } from 'chai';
import { InvalidArgumentError } from 'commander';
import * as fc from 'fast-check';
import { complete } from '../src/completion/complete.ts';
import { parseConfiguration } from '../src/configuration/file.ts';
import { withDoubleDashes } from '../src/configuration/go-flags.ts';
import { meaningOfPlain } from '../src/files/plain-scalar.ts';
import { parseBoolean, parseGates, parseList, parseWholeNumber } from '../src/flag-values.ts';
import { builtInPlugins } from '../src/plugins.ts';
import { createProgram } from '../src/program.ts';
import { parseTarget } from '../src/workloads/target.ts';
import { toYamlDocuments } from '../src/yaml-documents.ts';
import { read, scratchFolder } from './support/scratch.ts';

const SEEDED = { seed: 1, numRuns: 300 };
const textOf = (...units: string[]) => fc.string({ unit: fc.constantFrom(...units), maxLength: 12 });

describe('given any input,', () => {
  const write = scratchFolder();

  it("a flag's value is read, or refused as invalid", async () => {
    const parsers = [
      [parseList, (items) => items.every((item) => item !== '' && !item.includes(','))],
      [parseBoolean, (value) => typeof value === 'boolean'],
      [parseWholeNumber, (value) => Number.isSafeInteger(value) && value >= 0],
      [parseGates, (gates) => Object.entries(gates).every(([name, on]) => name && typeof on === 'boolean')],
    ];
    const text = fc.oneof(fc.string(), textOf(...'A,= \n019-', '=true', 'F', '__proto__'));
    const property = fc.property(text, (value) =>
      parsers.every(([parse, isSound]) => {
        try {
          return isSound(parse(value));
        } catch (error) {
          return error instanceof InvalidArgumentError;
        }
      }),
    );
    await fc.assert(property, SEEDED);
  });

  const word = fc.oneof(
    fc.string(),
    textOf('-', '--', '=', 'v', 'config', 'leader-elect', 'zap-log-level', 'plugins'),
  );

  it("a command line in Go's style gains nothing but dashes, and only once", async () => {
    const program = createProgram();
    const property = fc.property(fc.array(word), (words) => {
      const doubled = withDoubleDashes(['run', ...words], program);
      for (const [index, each] of words.entries()) expect(doubled[index + 1]).to.be.oneOf([each, `-${each}`]);
      expect(withDoubleDashes(doubled, program)).to.eql(doubled);
    });
    await fc.assert(property, SEEDED);
  });

  it('completion offers only what continues the last word', async () => {
    // `why` would ask a cluster.
    const command = fc.constantFrom('run', 'render', 'manifests', 'completion', 'other');
    const property = fc.asyncProperty(
      command,
      fc.array(word, { minLength: 1, maxLength: 3 }),
      async (name, words) => {
        const offered = await complete(createProgram(), [name, ...words]);
        return offered === 'files' || offered.every((each) => each.startsWith(words.at(-1)));
      },
    );
    await fc.assert(property, { ...SEEDED, numRuns: 100 });
  });

  it('KIND/NAME gives that name, or says how to write it', async () => {
    const plugins = new OfflinePlugins({ plugins: builtInPlugins });
    const property = fc.property(textOf('jobset', 'MPIJob/', '/', '.', 'a', ' '), (text) => {
      try {
        return text.endsWith(`/${parseTarget(text, plugins).name}`);
      } catch (error) {
        return /KIND\/NAME|^unknown kind/.test(error.message);
      }
    });
    await fc.assert(property, SEEDED);
  });

  describe('a Go duration', () => {
    const secondsIn = (leaseDuration) => {
      const file = { apiVersion: 'config.jobset.x-k8s.io/v1alpha1', kind: 'Configuration' };
      const [layer] = parseConfiguration(JSON.stringify({ ...file, leaderElection: { leaseDuration } }), 'c');
      return layer.configuration.leaderElection.leaseDurationSeconds ?? 0;
    };

    it('is the sum of its parts', async () => {
      const part = fc.nat(999);
      const property = fc.property(part, part, part, part, (h, m, s, ms) => {
        expect(secondsIn(`${h}h${m}.5m${s}s${ms}ms`)).to.be.closeTo(
          h * 3600 + m * 60 + 30 + s + ms / 1000,
          1e-6,
        );
      });
      await fc.assert(property, { ...SEEDED, numRuns: 50 });
    });

    it('is a number of seconds, or is refused by its field', async () => {
      const property = fc.property(textOf(...'019.-hms', '1s', '9'.repeat(400)), (text) => {
        try {
          return secondsIn(text) >= 0;
        } catch (error) {
          return error.message.includes('leaseDuration: must be a duration');
        }
      });
      await fc.assert(property, SEEDED);
    });
  });

  it('an unquoted value in a manifest is a number or stays as it was written', async () => {
    const property = fc.property(textOf(...'00189_.eExXoOb+-f', '9'.repeat(19)), (text) => {
      const meaning = meaningOfPlain(text);
      return text === '' || meaning === text || Number.isFinite(Number(meaning.toString()));
    });
    await fc.assert(property, { ...SEEDED, numRuns: 2000 });
  });

  it('a file of manifests gives objects, or remarks that name it', async () => {
    const yaml = fc.string({
      unit: fc.constantFrom(
        ...[
          '\n',
          '\n  ',
          '\n---\n',
          '- ',
          '? ',
          ': ',
          ', ',
          ...'[]{}"\'|>#\t\\',
          '&a ',
          '*a ',
          '<<: ',
          'a',
          '1',
        ],
        ...[
          '!!int ',
          '!!binary ',
          '%YAML ',
          '{"a":1}',
          '\nkind: List\nitems: ',
          '\nmetadata: ',
          '__proto__: ',
        ],
      ),
      maxLength: 20,
    });
    const header = fc.constantFrom('', 'apiVersion: v1\nkind: A\nspec: ');
    const encoded = fc
      .tuple(header, yaml, fc.constantFrom('utf8', 'utf8', 'utf16le'))
      .map(([start, rest, encoding]) => Buffer.from(start + rest, encoding));
    const property = fc.asyncProperty(
      fc.oneof(fc.uint8Array(), { weight: 5, arbitrary: encoded }),
      yaml,
      async (bytes, field) => {
        const file = write(bytes, 'any.yaml');
        const { objects, remarks } = await read([file]);
        for (const remark of remarks) expect(remark.file).to.equal(file);
        for (const { placeOf, originOf } of objects) {
          expect(Math.min(placeOf(`spec${field}`).line, originOf(field).line)).to.be.at.least(1);
        }
      },
    );
    await fc.assert(property, { ...SEEDED, numRuns: 600 });
  });

  it('a manifest that we print is read back as it was', async () => {
    const property = fc.asyncProperty(fc.json(), async (spec) => {
      const object = { apiVersion: 'v1', kind: 'A', metadata: {}, spec: JSON.parse(spec) };
      const { manifests } = await read([write(toYamlDocuments([object]), 'printed.yaml')]);
      expect(JSON.parse(JSON.stringify(manifests))).to.eql(JSON.parse(JSON.stringify([object])));
    });
    await fc.assert(property, { ...SEEDED, numRuns: 100 });
  });
});
