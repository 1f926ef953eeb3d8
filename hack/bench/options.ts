import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { ROOT } from '../pack/workspace.ts';
import { SIDES, type Side } from './results.ts';

export const USAGE = `make bench BENCH='OPTIONS'

  --rows=rest,churn,large,…          which groups of rows to run; not every group has every side
  --sides=coxswain,upstream,tenfold  upstream needs PEER_BIN; tenfold is Coxswain at ten times the size
  --repetitions=3                    of each group on each side
  --tenfold-repetitions=N            default: the same
  --scale=1                          multiplies every size; 0.1 makes a quick trial
  --command=bin/coxswain             the build to measure
  --out=.artifacts/bench             gets results.json, table.md and chart.svg
  --profile                          also writes a CPU profile of each Coxswain process there, which spoils the figures
  --resume                           keeps the runs that --out holds, and makes only those that are missing`;

export interface Options<Group> {
  groups: Group[];
  sides: Side[];
  repetitions: Record<Side, number>;
  scale: number;
  command: string;
  out: string;
  profile: boolean;
  resume: boolean;
  help: boolean;
}

export function parseOptions<Group extends string>(
  args: string[],
  groups: readonly Group[],
  hasUpstream: boolean,
): Options<Group> {
  const { values } = parseArgs({
    args,
    options: {
      rows: { type: 'string', default: groups.join() },
      sides: { type: 'string', default: SIDES.filter((side) => hasUpstream || side !== 'upstream').join() },
      repetitions: { type: 'string', default: '3' },
      'tenfold-repetitions': { type: 'string' },
      scale: { type: 'string', default: '1' },
      command: { type: 'string', default: join(ROOT, 'bin/coxswain') },
      out: { type: 'string', default: join(ROOT, '.artifacts/bench') },
      profile: { type: 'boolean', default: false },
      resume: { type: 'boolean', default: false },
      help: { type: 'boolean', default: false },
    },
  });
  const sides = chosen('sides', values.sides, SIDES);
  if (sides.includes('upstream') && !hasUpstream) throw new Error('--sides: upstream needs PEER_BIN');
  const usual = positive('repetitions', values.repetitions);
  const tenfold = positive('tenfold-repetitions', values['tenfold-repetitions'] ?? values.repetitions);
  return {
    ...values,
    groups: chosen('rows', values.rows, groups),
    sides,
    repetitions: { coxswain: usual, upstream: usual, tenfold },
    scale: positive('scale', values.scale),
    command: resolve(values.command),
  };
}

function chosen<Name extends string>(flag: string, list: string, known: readonly Name[]): Name[] {
  return list.split(',').map((name) => {
    const found = known.find((candidate) => candidate === name);
    if (!found) throw new Error(`--${flag}: "${name}" is not one of ${known.join(', ')}`);
    return found;
  });
}

function positive(flag: string, text: string): number {
  const value = Number(text);
  if (!(value > 0 && Number.isFinite(value)))
    throw new Error(`--${flag}: "${text}" is not a positive number`);
  return value;
}
