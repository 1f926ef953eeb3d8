import { cp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { build, type Plugin } from 'esbuild';
import { ROOT } from './workspace.ts';

/** What the command reads at run time, by the name under which it looks above its own files. */
const DATA = { template: 'packages/cli/template', toolchain: 'packages/testkit/toolchain' };

/**
 * Importing one of Node's own modules reads all its lazy exports: `node:http` loads a WebSocket client, and
 * `node:tls` every root certificate. Requiring it does not.
 */
const requiredBuiltIns: Plugin = {
  name: 'required-built-ins',
  setup(bundler) {
    const namespace = 'built-in';
    bundler.onResolve({ filter: /^node:/ }, ({ path, kind }) =>
      kind === 'import-statement' ? { path, namespace } : undefined,
    );
    bundler.onLoad({ filter: /^/, namespace }, ({ path }) => ({
      contents: `module.exports = process.getBuiltinModule('${path}');`,
    }));
  },
};

/** Each `await import` becomes a chunk of its own, which costs no memory until it is used. */
export async function bundleCommand(outdir: string): Promise<void> {
  for (const folder of ['chunks', ...Object.keys(DATA)]) {
    await rm(join(outdir, folder), { recursive: true, force: true });
  }
  await build({
    absWorkingDir: ROOT,
    entryPoints: { coxswain: 'packages/cli/src/launch.ts' },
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
    alias: { rxjs: join(ROOT, 'node_modules/rxjs/dist/esm/index.js') },
    // Bundled CommonJS packages still `require` Node's own modules.
    banner: {
      js: "import { createRequire as bundleRequire } from 'node:module'; const require = bundleRequire(import.meta.url);",
    },
    plugins: [requiredBuiltIns],
    logLevel: 'warning',
  });
  for (const [name, source] of Object.entries(DATA)) {
    await cp(join(ROOT, source), join(outdir, name), { recursive: true });
  }
}
