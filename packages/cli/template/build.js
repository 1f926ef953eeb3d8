// Bundles the plugin and all that it imports into one file, which loads with no node_modules beside it.
import { build } from 'esbuild';

await build({
  entryPoints: ['src/index.ts'],
  outfile: 'dist/index.mjs',
  bundle: true,
  format: 'esm',
  platform: 'node',
  // A ConfigMap holds 1 MiB. Names stay, for stack traces.
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 200,
  // A CommonJS dependency, such as yaml, needs these, and an ES module has none of them.
  banner: {
    js: "const require = globalThis.process.getBuiltinModule('module').createRequire(import.meta.url);",
  },
  define: { __dirname: 'import.meta.dirname', __filename: 'import.meta.filename' },
  logLevel: 'warning',
});
