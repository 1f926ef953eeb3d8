// For knip, which finds the files, exports and dependencies that no entry and no test reaches.
const TESTS = 'test/**/*.{test,soak,e2e}.ts';

export default {
  workspaces: {
    '.': {
      entry: [
        `{hack,interop/*}/${TESTS}`,
        'hack/**/main.ts',
        'hack/{build,image/pack,test/support/beacon}.ts',
        'hack/{lint,mocha}/*',
        'examples/plugins/operator.ts',
      ],
      // Make runs mocha.
      ignoreDependencies: ['mocha', '@types/mocha'],
    },
    e2e: { entry: [TESTS, 'test/support/hooks.ts'] },
    'packages/cli': {
      entry: [TESTS, 'src/launch.ts', 'test/soak/probe.js', 'template/{src,test}/*.ts', 'template/build.js'],
    },
    'packages/kube': { entry: [TESTS, 'test/support/stopping-process.ts'] },
    'packages/sdk': { entry: [TESTS] },
    'packages/core': { entry: [TESTS] },
    'packages/testkit': { entry: [TESTS] },
    '{plugins,examples/plugins}/*': { entry: [TESTS] },
  },
  // A declaration file can only name a type that is exported.
  ignoreExportsUsedInFile: { interface: true, type: true },
  // Tests and scripts use hoisted packages. For the source, imports.js holds that each is declared.
  exclude: ['unlisted', 'binaries'],
};
