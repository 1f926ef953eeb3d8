// The engine takes 2 MiB, and few JobSets have patterns. Plugin functions cannot await an import, and a
// CommonJS module is the one place where Node and bundlers both understand a synchronous, late `require`.
// eslint-disable-next-line @typescript-eslint/no-require-imports -- see above
module.exports = (): unknown => require('re2js');
