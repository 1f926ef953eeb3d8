import { readFileSync } from 'node:fs';
import { tableOf, type Result } from './table.ts';

const lines = readFileSync(process.argv[2] ?? '', 'utf8')
  .split('\n')
  .filter(Boolean);
console.log(tableOf(lines.map((line) => JSON.parse(line) as Result)));
