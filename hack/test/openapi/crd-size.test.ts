import { crdsOf } from '@coxswain/core';
import { expect } from 'chai';
import { kinds, loadPlugin } from '../../parity/kinds.ts';

describe('the shipped CRDs', () => {
  for (const { name } of kinds) {
    it(`of ${name} fit the annotation in which a client-side kubectl apply keeps them`, async () => {
      const sizes = (await crdsOf([await loadPlugin(name)])).map((crd) =>
        Buffer.byteLength(JSON.stringify(crd)),
      );
      expect(Math.max(...sizes)).to.be.within(1, 256 * 1024);
    });
  }
});
