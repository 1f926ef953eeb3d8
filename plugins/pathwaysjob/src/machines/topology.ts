import type { Machine } from './catalog.ts';

const SUGGESTIONS = 3;

/** Reads any text generously, so that `4X2 x 2` still finds its neighbours. Longest side first. */
function sidesOf(topology: string): number[] {
  const numbers = topology.match(/[1-9]\d{0,5}/g) ?? [];
  return numbers
    .slice(0, 3)
    .map(Number)
    .sort((left, right) => right - left);
}

function chipsIn(sides: readonly number[]): number {
  return sides.reduce((product, side) => product * side, 1);
}

/** A slice smaller than one VM still takes a whole one. */
export function vmsPerSlice(machine: Machine, topology: string): number {
  return Math.ceil(chipsIn(sidesOf(topology)) / machine.chipsPerVm);
}

/** The machine's topologies that come closest in number of chips, and among those in shape. */
export function nearestTopologies(machine: Machine, wanted: string): string[] {
  const wantedSides = sidesOf(wanted);
  return machine.topologies
    .map((topology) => {
      const sides = sidesOf(topology);
      return {
        topology,
        chipGap: Math.abs(chipsIn(sides) - chipsIn(wantedSides)),
        shapeGap: sides.reduce((sum, side, axis) => sum + Math.abs(side - (wantedSides[axis] ?? 1)), 0),
      };
    })
    .sort((left, right) => left.chipGap - right.chipGap || left.shapeGap - right.shapeGap)
    .slice(0, SUGGESTIONS)
    .map(({ topology }) => topology);
}
