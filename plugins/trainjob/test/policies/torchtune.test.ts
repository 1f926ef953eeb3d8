import { expect } from 'chai';
import { containerIn, namesOf, runtime, trainerJob } from '../support/fixtures.ts';
import { denied, jobSetOf } from '../support/table.ts';

const RENDEZVOUS = '--rdzv_endpoint=tj-node-0-0.tj:29500';
const LORA = ['model.lora_attn_modules=[q_proj]'];
const QLORA = [...LORA, 'model.quantize_base=True'];

const tune = (trainer) => ({ trainer: { command: ['tune', 'run'], ...trainer } });
const gpus = (count) => ({ resourcesPerNode: { limits: { 'nvidia.com/gpu': count } } });
const model = (name = 'llama3.2-1b', command?) =>
  runtime({
    name: `torchtune-${name}`,
    mlPolicy: { torch: {} },
    jobs: [trainerJob({ container: { command } })],
  });

describe('torchtune', () => {
  for (const [what, trainer, meets, recipe, suffix] of [
    ['one GPU', gpus(1), false, 'full_finetune_single_device', 'full_single_device'],
    [
      'one process',
      { ...gpus(4), numProcPerNode: 1, args: LORA },
      false,
      'lora_finetune_single_device',
      'lora_single_device',
    ],
    ['QLoRA on one CPU', { args: QLORA }, false, 'lora_finetune_single_device', 'qlora_single_device'],
    ['two GPUs', gpus(2), true, 'full_finetune_distributed', 'full'],
    [
      'claimed GPUs',
      { resourcesPerNode: { claims: [{ name: 'gpu' }] } },
      true,
      'full_finetune_distributed',
      'full',
    ],
    ['LoRA in two processes', { numProcPerNode: 2, args: LORA }, true, 'lora_finetune_distributed', 'lora'],
    ['QLoRA on two GPUs', { ...gpus(2), args: QLORA }, true, 'lora_finetune_distributed', 'qlora'],
    [
      'DoRA',
      { ...gpus(2), args: [...QLORA, 'model.use_dora=true'] },
      true,
      'lora_finetune_distributed',
      'lora',
    ],
    [
      'no quantizing',
      { ...gpus(2), args: ['model.quantize_base=False'] },
      true,
      'full_finetune_distributed',
      'full',
    ],
    ['two nodes', { ...gpus(1), numNodes: 2 }, true, 'full_finetune_distributed', 'full_multinode'],
  ]) {
    it(`chooses the recipe and configuration for ${what}`, () => {
      const { command } = containerIn(jobSetOf(tune(trainer), model('llama3.3-70b')));
      const rendezvous = meets ? [RENDEZVOUS] : [];
      expect(command).to.eql(['tune', 'run', ...rendezvous, recipe, '--config', `llama3_3/70B_${suffix}`]);
    });
  }

  it("keeps the runtime's paths in order and the user's arguments as they are, and sets no master", () => {
    const paths = [
      'tokenizer.merges_file=/m',
      'output_dir=/o ut',
      'checkpointer.checkpoint_dir=/c',
      'tokenizer.path=/t',
    ];
    const args = ['name="a b"; $(id) `id`'];
    const base = model('qwen2.5-1.5b', ['tune', 'run', 'epochs=3', 'output_dir_x=1', ...paths]);
    const container = containerIn(jobSetOf(tune({ args }), base));
    expect(container.command.slice(4)).to.eql(['qwen2_5/1.5B_full_single_device', ...paths]);
    expect(container.args).to.eql(args);
    expect(namesOf(container.env)).to.eql(['PET_NNODES', 'PET_NPROC_PER_NODE', 'PET_NODE_RANK']);
  });

  it('leaves any other command alone', () => {
    const command = ['tune', 'run', 'my_recipe'];
    expect(containerIn(jobSetOf(tune({ command }), model('unknown'))).command).to.eql(command);
    expect(denied(tune({ command }), model('unknown'))).to.eql([]);
  });

  const [NAME, NODES] = ['spec.runtimeRef.name', 'spec.trainer.numNodes'];
  for (const [what, name, trainer, fields] of [
    ['an unknown model', 'gemma-2b', {}, [NAME]],
    ['a name of four parts', 'llama3.2-1b-mine', {}, [NAME]],
    ['a small model on two nodes', 'llama3.2-3b', { numNodes: 2 }, [NODES]],
    ['the large model on two nodes', 'llama3.3-70b', { numNodes: 2 }, []],
    ['LoRA on two nodes', 'llama3.3-70b', { numNodes: 2, args: LORA }, [NODES]],
    ['QLoRA for Qwen', 'qwen2.5-1.5b', { ...gpus(1), args: QLORA }, [NAME]],
    [
      'QLoRA for a small Llama on CPUs',
      'llama3.2-1b',
      { args: QLORA },
      ['spec.trainer.numProcPerNode', 'spec.trainer.resourcesPerNode'],
    ],
    ['QLoRA for a small Llama on one GPU', 'llama3.2-1b', { ...gpus(1), args: QLORA }, []],
    [
      'QLoRA for a small Llama in one process',
      'llama3.2-1b',
      { ...gpus(2), numProcPerNode: 1, args: QLORA },
      [],
    ],
    [
      "a path that is the runtime's to set",
      'llama3.2-1b',
      { args: ['epochs=1', 'output_dir=/x'] },
      ['spec.trainer.args[1]'],
    ],
  ]) {
    it(`${fields.length > 0 ? 'denies' : 'admits'} ${what}`, () => {
      expect(denied(tune(trainer), model(name))).to.eql(fields);
    });
  }
});
