import { mkdir, writeFile } from 'node:fs/promises';
import { cpus, loadavg, totalmem } from 'node:os';
import { join, resolve } from 'node:path';
import { chartOf } from './chart.ts';
import { parseOptions, USAGE, type Options } from './options.ts';
import { linesOf, tableOf } from './report.ts';
import { readResults, type Figures, type Results, type Side } from './results.ts';
import { admission } from './scenarios/admission.ts';
import { churn } from './scenarios/churn.ts';
import { large } from './scenarios/large.ts';
import { listing } from './scenarios/listing.ts';
import { pytorch } from './scenarios/pytorch.ts';
import { recovery } from './scenarios/recovery.ts';
import { rest } from './scenarios/rest.ts';
import { running } from './scenarios/running.ts';
import { startUp } from './scenarios/start-up.ts';
import { template } from './scenarios/template.ts';
import { startOurs, startTheirs } from './sides.ts';
import { Stage } from './stage.ts';

const SCENARIOS = {
  rest,
  churn,
  large,
  admission,
  template,
  'start-up': startUp,
  running,
  pytorch,
  recovery,
  listing,
};
type Group = keyof typeof SCENARIOS;

async function measure(group: Group, side: Side, options: Options<Group>): Promise<Figures> {
  const { command, scale } = options;
  const scenario = SCENARIOS[group];
  const { jobController, morePlugins, startUpstream = startTheirs } = scenario;
  const isProfiled = options.profile && side !== 'upstream';
  const profiles = isProfiled ? resolve(options.out, `${group}-${side}`) : undefined;
  const factor = side === 'tenfold' ? 10 * scale : scale;
  const stage = await Stage.open(
    side === 'upstream' ? startUpstream : startOurs({ program: command, morePlugins, profiles }),
    { jobController, isProfiled },
  );
  try {
    await stage.startOperators();
    const sized = (count: number): number => Math.ceil(count * factor);
    return await scenario.run(stage, { sized, command, withFloors: side === 'coxswain' });
  } finally {
    await stage.close();
  }
}

function sidesOf(group: Group, chosen: readonly Side[]): Side[] {
  return chosen.filter((side) => SCENARIOS[group].sides?.includes(side) ?? true);
}

/** The sides take turns, so that a drift in the machine's speed falls on both. */
function* scheduleOf({ groups, sides, repetitions }: Options<Group>): Iterable<[Group, Side, number]> {
  for (let repetition = 1; repetition <= Math.max(...Object.values(repetitions)); repetition++) {
    for (const group of groups) {
      for (const side of sidesOf(group, sides))
        if (repetition <= repetitions[side]) yield [group, side, repetition];
    }
  }
}

async function openResults({ resume, scale }: Options<Group>, file: string): Promise<Results> {
  const memory = `${Math.round(totalmem() / 2 ** 30)} GiB`;
  const machine = `${cpus().length} × ${cpus()[0]?.model}, ${memory}, Node ${process.versions.node}`;
  const results: Results = resume ? await readResults(file) : { version: 1, machine, scale, runs: [] };
  if (results.scale !== scale) throw new Error(`--resume: ${file} was made with --scale=${results.scale}`);
  return results;
}

async function bench(options: Options<Group>): Promise<void> {
  const { groups, sides } = options;
  if (groups.every((group) => sidesOf(group, sides).length === 0))
    throw new Error(`--sides: the rows of ${groups.join()} are not measured for ${sides.join()}`);
  const file = join(options.out, 'results.json');
  const results = await openResults(options, file);
  await mkdir(options.out, { recursive: true });
  for (const [scenario, side, repetition] of scheduleOf(options)) {
    const made = results.runs.filter((run) => run.scenario === scenario && run.side === side);
    if (made.length >= repetition) continue;
    const [load = 0] = loadavg();
    const start = performance.now();
    results.runs.push({ side, scenario, load, figures: await measure(scenario, side, options) });
    await writeFile(file, `${JSON.stringify(results, undefined, 2)}\n`);
    console.error(
      `${scenario}, ${side}, run ${repetition}: ${Math.round((performance.now() - start) / 1000)} s`,
    );
  }
  const lines = linesOf(results);
  await writeFile(join(options.out, 'table.md'), `${tableOf(lines)}\n`);
  await writeFile(join(options.out, 'chart.svg'), chartOf(lines));
  const scaled = results.scale === 1 ? '' : `; every size × ${results.scale}`;
  console.log(`${results.machine}${scaled}\n\n${tableOf(lines)}\n`);
  console.log(`No operator lost its Lease or exited. Each run's figures are in ${file}`);
}

try {
  const groups = Object.keys(SCENARIOS) as Group[];
  const options = parseOptions(process.argv.slice(2), groups, Boolean(process.env.PEER_BIN));
  if (options.help) console.log(USAGE);
  else await bench(options);
} catch (error) {
  console.error(`bench: ${error instanceof Error ? error.message : String(error)}`);
  // Operators that started before the failure would keep this process waiting.
  process.exit(1);
}
