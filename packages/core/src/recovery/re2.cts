// The engine takes 2 MiB, and few workloads have a pattern. A CommonJS module is the one place where Node and
// bundlers both understand a synchronous, late `require`.
// eslint-disable-next-line @typescript-eslint/no-require-imports -- see above
module.exports = (): unknown => require('re2js');
