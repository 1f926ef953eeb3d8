packages:
  - packages/*
  - plugins/*
  - examples/plugins/*
  - e2e

# For the scripts and tests outside the packages. The root package.json cannot list these, because an install
# from a git URL is read by npm, which knows neither `workspace:` nor `catalog:`.
publicHoistPattern:
  - '@coxswain/*'
  - fast-check
  - rxjs
  - yaml

# esbuild finds its binary through an optional dependency, so no install script has to run.
ignoredBuiltDependencies:
  - esbuild

catalog:
  '@kubernetes/client-node': 2.0.2
  '@peculiar/x509': 3.1.0
  '@sinclair/typebox': 0.34.52
  commander: 15.1.0
  fast-check: 5.0.1
  p-limit: 7.3.3
  prom-client: 15.1.3
  re2js: 2.10.0
  reflect-metadata: 0.2.2
  rfc6902: 5.4.0
  rxjs: 7.8.2
  tsyringe: 4.10.0
  winston: 3.19.0
  yaml: 2.9.1
