export interface Machine {
  /** What Pathways calls this generation in `--instance_type`. */
  readonly instancePrefix: string;
  /** The value of GKE's accelerator label on its nodes. */
  readonly accelerator: string;
  readonly chipsPerVm: number;
  readonly topologies: readonly string[];
}

/** Three-dimensional topologies, from the depths that each cross-section comes in. */
function cuboids(depthsByFace: Record<string, number[]>): string[] {
  return Object.entries(depthsByFace).flatMap(([face, depths]) => depths.map((depth) => `${face}x${depth}`));
}

const V4_TOPOLOGIES = cuboids({
  '2x2': [1, 2, 4],
  '2x4': [4],
  '4x4': [4, 8, 16],
  '4x8': [8],
  '4x16': [16],
  '8x8': [8, 12, 16],
  '8x16': [16],
});

const V5P_TOPOLOGIES = cuboids({
  '2x2': [1, 2, 4],
  '2x4': [4],
  '4x4': [4, 8, 12, 20, 28, 44, 52, 68, 76, 92, 116, 124, 148, 164, 172, 188, 212, 236, 244],
  '4x8': [8, 12, 20, 28, 44, 52, 68, 76, 92, 116, 124, 148, 164, 172, 188],
  '4x12': [12, 20, 28, 44, 52, 68, 76, 92, 116, 124],
  '4x20': [20, 28, 44, 52, 68, 76],
  '4x28': [28, 44, 52],
  '8x8': [8, 12, 16, 20, 28, 44, 52, 68, 76, 92],
  '8x12': [12, 16, 20, 28, 44, 52],
  '8x16': [16, 20, 28, 44],
  '8x20': [20, 28],
  '12x12': [12, 16, 20, 24, 28, 36],
  '12x16': [16, 20, 24, 28],
  '12x20': [20, 24],
  '12x24': [24],
  '16x16': [16, 20, 24],
  '16x20': [28],
});

const FLAT_TOPOLOGIES = ['2x2', '2x4', '4x4', '4x8', '8x8', '8x16', '16x16'];

export const MACHINES = {
  'tpu7x-standard-4t': {
    instancePrefix: 'tpu7x',
    accelerator: 'tpu7x',
    chipsPerVm: 4,
    topologies: [...V5P_TOPOLOGIES, '16x16x32', '16x24x24'],
  },
  'ct6e-standard-4t': {
    instancePrefix: 'tpuv6e',
    accelerator: 'tpu-v6e-slice',
    chipsPerVm: 4,
    topologies: ['1x1', ...FLAT_TOPOLOGIES],
  },
  'ct6e-standard-8t': {
    instancePrefix: 'tpuv6e1t',
    accelerator: 'tpu-v6e-slice',
    chipsPerVm: 8,
    topologies: ['2x4'],
  },
  'ct5p-hightpu-4t': {
    instancePrefix: 'tpuv5',
    accelerator: 'tpu-v5p-slice',
    chipsPerVm: 4,
    topologies: V5P_TOPOLOGIES,
  },
  'ct5lp-hightpu-4t': {
    instancePrefix: 'tpuv5e',
    accelerator: 'tpu-v5-lite-podslice',
    chipsPerVm: 4,
    topologies: FLAT_TOPOLOGIES,
  },
  'ct5lp-hightpu-8t': {
    instancePrefix: 'tpuv5e1t',
    accelerator: 'tpu-v5-lite-podslice',
    chipsPerVm: 8,
    topologies: ['2x4'],
  },
  'ct4p-hightpu-4t': {
    instancePrefix: 'tpuv4',
    accelerator: 'tpu-v4-podslice',
    chipsPerVm: 4,
    topologies: V4_TOPOLOGIES,
  },
} satisfies Record<string, Machine>;

export const MACHINE_TYPES = Object.keys(MACHINES) as (keyof typeof MACHINES)[];
