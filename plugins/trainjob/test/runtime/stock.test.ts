import { expect } from 'chai';
import plugin from '../../src/index.ts';
import { ANCESTOR, containerIn, jobIn, namesOf } from '../support/fixtures.ts';
import { denied, jobSetOf } from '../support/table.ts';

const stock = Object.fromEntries(plugin.stock().map((runtime) => [runtime.metadata.name, runtime]));

describe('the stock runtimes', () => {
  it('have the names and frameworks that the Kubeflow SDK looks for', () => {
    const frameworks = Object.entries(stock).map(([name, { metadata }]) => [
      name,
      metadata.labels['trainer.kubeflow.org/framework'],
    ]);
    expect(Object.fromEntries(frameworks)).to.eql({
      'torch-distributed': 'torch',
      'torch-distributed-with-cache': 'torch',
      'jax-distributed': 'jax',
      'xgboost-distributed': 'xgboost',
      'flux-distributed': 'flux',
      'deepspeed-distributed': 'deepspeed',
      'mlx-distributed': 'mlx',
      'torchtune-llama3.2-1b': 'torchtune',
      'torchtune-llama3.2-3b': 'torchtune',
      'torchtune-qwen2.5-1.5b': 'torchtune',
    });
  });

  for (const [name, runtime] of Object.entries(stock)) {
    it(`${name} runs a bare TrainJob on one node, with an image for the trainer`, () => {
      const trainer = jobSetOf({}, runtime).spec.replicatedJobs.find(
        ({ template }) => template.metadata?.labels[ANCESTOR] === 'trainer',
      );
      expect(denied({}, runtime)).to.eql([]);
      expect(runtime.spec.mlPolicy.numNodes).to.equal(1);
      expect(trainer.template.spec.template.spec.containers[0].image).to.match(/.:./);
    });
  }

  it('let an MPI launcher wait for sshd, train, and alone decide success', () => {
    const built = jobSetOf({ trainer: { numNodes: 3 } }, stock['deepspeed-distributed']);
    expect(jobIn(built).template.spec.parallelism).to.equal(2);
    expect(containerIn(built).readinessProbe.tcpSocket.port).to.equal(2222);
    expect(containerIn(built).volumeMounts[0].mountPath).to.equal('/home/mpiuser/.ssh');
    expect(jobIn(built, 'launcher').dependsOn).to.eql([{ name: 'node', status: 'Ready' }]);
    expect(built.spec.successPolicy.targetReplicatedJobs).to.eql(['launcher']);
  });

  it('take what the SDK sends for fine-tuning and for a data cache', () => {
    const initializer = { dataset: { storageUri: 'hf://a/b' }, model: { storageUri: 'hf://c/d' } };
    const spec = { initializer, trainer: { command: ['tune', 'run'] } };
    const qwen = stock['torchtune-qwen2.5-1.5b'];
    expect(denied(spec, qwen)).to.eql([]);
    expect(containerIn(jobSetOf(spec, qwen)).command).to.include.members([
      'qwen2_5/1.5B_full',
      'tokenizer.merges_file=/workspace/model/merges.txt',
    ]);
    expect(namesOf(jobIn(jobSetOf(spec, qwen)).dependsOn)).to.eql([
      'dataset-initializer',
      'model-initializer',
    ]);
    expect(
      denied(
        { initializer: { dataset: { storageUri: 'cache://a/b' } } },
        stock['torch-distributed-with-cache'],
      ),
    ).to.eql([]);
  });
});
