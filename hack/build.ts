// Bundles the command. Each `await import` becomes a chunk of its own, which costs no memory until it is used.
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { build } from 'esbuild';

const root = join(import.meta.dirname, '..');
const outdir = join(root, 'dist');

await rm(join(outdir, 'chunks'), { recursive: true, force: true });
await build({
  absWorkingDir: root,
  entryPoints: { coxswain: 'packages/cli/src/main.ts' },
  outdir,
  chunkNames: 'chunks/[name]-[hash]',
  outExtension: { '.js': '.mjs' },
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node24',
  // V8 keeps the source in memory, so it should be small. Names stay, for stack traces and error classes.
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 200,
  legalComments: 'external',
  sourcemap: 'linked',
  // Node's own entry into rxjs is CommonJS, from which nothing unused can be dropped.
  alias: { rxjs: join(root, 'node_modules/rxjs/dist/esm/index.js') },
  // The testkit finds its install scripts beside its own files.
  external: ['@coxswain/testkit'],
  // Bundled CommonJS packages still `require` Node's own modules.
  banner: {
    js: "import { createRequire as bundleRequire } from 'node:module'; const require = bundleRequire(import.meta.url);",
  },
  logLevel: 'warning',
});
