import { WorkloadError } from '@coxswain/sdk';
import { expect } from 'chai';
import plugin from '../../src/index.ts';
import { containerIn, envOf, job, namesOf, podIn, runtime, trainerJob } from '../support/fixtures.ts';
import { render } from '../support/table.ts';

const DIRECTORY = '/var/run/secrets/kubeflow/trainer';
const AUDIENCE = 'trainer.kubeflow.org/v1alpha1/namespaces/ns/trainjobs/tj/status';
const operator = { namespace: 'system', serviceName: 'operator', caBundle: 'PEM' };
const on = { gates: { TrainJobStatus: true }, settings: { statusPort: 1234 }, operator };

describe('progress reporting', () => {
  it('is off by default', () => {
    expect(JSON.stringify(render({}, runtime(), { operator }))).not.to.match(/KUBEFLOW_TRAINER|tls-config/);
    expect(plugin.services({ gates: plugin.featureGates, settings: plugin.settings })).to.eql([]);
    expect(plugin.services({ ...on, settings: plugin.settings }).map(({ port }) => port)).to.eql([10443]);
  });

  it('gives every container of the trainer job the address, the authority and a token', () => {
    const pod = { containers: [{ name: 'node' }, { name: 'side' }], initContainers: [{ name: 'setup' }] };
    const children = render({}, runtime({ jobs: [trainerJob({ pod }), job('other')] }), on);
    const { containers, initContainers, volumes } = podIn(children['JobSet/tj']);
    for (const container of containers) {
      expect(envOf(container)).to.eql([
        ['KUBEFLOW_TRAINER_SERVER_URL', `https://operator.system.svc:1234/apis/${AUDIENCE}`],
        ['KUBEFLOW_TRAINER_SERVER_CA_CERT', `${DIRECTORY}/ca.crt`],
        ['KUBEFLOW_TRAINER_SERVER_TOKEN', `${DIRECTORY}/token`],
      ]);
      expect(container.volumeMounts).to.eql([
        { name: 'kubeflow-trainer-token', mountPath: DIRECTORY, readOnly: true },
      ]);
    }
    const sources = [
      { serviceAccountToken: { path: 'token', expirationSeconds: 3600, audience: AUDIENCE } },
      { configMap: { name: 'tj-tls-config', items: [{ key: 'ca.crt', path: 'ca.crt' }] } },
    ];
    expect(volumes).to.eql([{ name: 'kubeflow-trainer-token', projected: { sources } }]);
    expect(children['ConfigMap/tj-tls-config'].data).to.eql({ 'ca.crt': 'PEM' });
    expect([initContainers[0].env, containerIn(children['JobSet/tj'], 'other').env]).to.eql([
      undefined,
      undefined,
    ]);
  });

  it("comes after the policy's variables, mounts and volumes", () => {
    const pod = podIn(render({}, runtime({ mlPolicy: { flux: {} } }), on)['JobSet/tj']);
    const { env } = containerIn(render({}, runtime({ mlPolicy: { xgboost: {} } }), on)['JobSet/tj']);
    expect([pod.volumes.at(-1).name, pod.containers[0].volumeMounts.at(-1).name]).to.eql(
      Array(2).fill('kubeflow-trainer-token'),
    );
    expect(
      namesOf(env)
        .map((name) => name[0])
        .join(''),
    ).to.equal('DDDDKKK');
  });

  it('does not build without an authority', () => {
    const world = { ...on, operator: { ...operator, caBundle: undefined } };
    expect(() => render({}, runtime(), world)).to.throw(WorkloadError, 'no CA certificate');
  });

  it('keeps the authority for a JobSet that mounts it, after the gate is turned off', () => {
    const children = [render({}, runtime(), on)['ConfigMap/tj-tls-config']];
    expect(render({}, runtime(), { children })).to.have.property('ConfigMap/tj-tls-config');
  });
});
