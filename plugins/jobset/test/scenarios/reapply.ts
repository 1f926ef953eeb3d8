import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { entry, written } from '../support/fixtures.ts';
import { refusal } from '../support/scene.ts';
import type { Scenarios, Scene } from '../support/scene.ts';

/** Leaves out every default, and spells its quantities as no Go client would. */
function terse(image = 'busybox') {
  const resources = { limits: { cpu: 1, memory: '1024Mi' } };
  const containers = [{ name: 'main', image, resources, volumeMounts: [{ name: 'data', mountPath: '/d' }] }];
  const claim = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '0.5Gi' } } };
  return written([entry('a', 0, { pod: { containers } })], {
    failurePolicy: { rules: [{ action: 'FailJobSet' }] },
    volumeClaimPolicies: [{ templates: [{ metadata: { name: 'data' }, spec: claim }] }],
  });
}

async function send({ cluster, namespace }: Scene, manifest, ...command) {
  const file = join(cluster.controlPlane.layout.directory, `${namespace}.json`);
  writeFileSync(file, JSON.stringify({ ...manifest, metadata: { name: 'js', namespace } }));
  for (;;) {
    try {
      return JSON.parse(await cluster.kubectl(...command, `--filename=${file}`, '--output=json'));
    } catch (error) {
      // A replace reads the version first, and a status may be written before it sends its own.
      if (!String(error).includes('the object has been modified')) throw error;
    }
  }
}

const takesItAgain =
  (...command) =>
  async (scene: Scene) => {
    // As upstream's webhook stores it.
    const inGo = terse();
    const { template } = inGo.spec.replicatedJobs[0];
    template.metadata = template.spec.template.metadata = {};
    template.spec.template.spec.containers[0].resources.limits = { cpu: '1', memory: '1Gi' };
    const { spec } = await send(scene, inGo, ...(command[0] === 'apply' ? command : ['create']));

    const again = await send(scene, terse(), ...command);
    expect(again.spec).to.deep.equal(spec);
    expect(again.metadata.generation).to.equal(1);
    expect((await refusal(send(scene, terse('other'), ...command))).message).to.include(
      'containers[0].image',
    );
  };

export const reapplyScenarios: Scenarios = {
  'takes an unchanged manifest again from a client-side apply': takesItAgain('apply'),
  'takes an unchanged manifest again from a server-side apply': takesItAgain('apply', '--server-side'),
  'takes an unchanged manifest again from a replace': takesItAgain('replace'),
};
