import { expect } from 'chai';
import { podWarning } from '../src/index.ts';

const waiting = (reason: string, message?: string) => [{ state: { waiting: { reason, message } } }];
const unscheduled = (reason: string) => ({
  conditions: [{ type: 'PodScheduled', status: 'False', reason, message: 'no node' }],
});

describe('the warning about pods', () => {
  for (const [title, status, expected] of [
    ['has no status', undefined, undefined],
    ['is gated', unscheduled('SchedulingGated'), undefined],
    ['is starting', { containerStatuses: waiting('ContainerCreating') }, undefined],
    ['fits no node', unscheduled('Unschedulable'), { reason: 'Unschedulable', message: 'Pod b: no node' }],
    [
      'lacks the image of an init container',
      {
        initContainerStatuses: waiting('ErrImagePull', 'not found'),
        containerStatuses: waiting('PodInitializing'),
      },
      { reason: 'ErrImagePull', message: 'Pod b: not found' },
    ],
  ]) {
    it(`is ${expected?.reason ?? 'none'} when one ${title}`, () => {
      const pods = [
        { metadata: { name: 'a' }, status: { phase: 'Running' } },
        { metadata: { name: 'b' }, status },
      ];
      expect(podWarning(pods)).to.eql(expected && { type: 'warning', ...expected });
    });
  }
});
