// The bundle's entry. An old Node must be able to parse it, so it has no other import and no top-level await.
const OLDEST_NODE = 24;

if (parseInt(process.versions.node, 10) >= OLDEST_NODE) {
  void import('./main.ts');
} else {
  process.stderr.write(`coxswain: needs Node ${OLDEST_NODE} or later, and this is ${process.version}\n`);
  process.exitCode = 1;
}
