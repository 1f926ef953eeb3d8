import { expect } from 'chai';
import { jobs } from '../src/index.ts';

describe('the Job kind', () => {
  const suspended = (status) => [{ type: 'Suspended', status }];
  const rows = {
    'has no status': [undefined, false, false],
    'was resumed': [{ startTime: '2030-01-01T00:00:00Z', conditions: suspended('False') }, false, false],
    'stopped before Kubernetes 1.36': [
      { startTime: '2030-01-01T00:00:00Z', conditions: suspended('True') },
      true,
      true,
    ],
    'stopped on Kubernetes 1.36': [{ conditions: suspended('True') }, true, false],
  };
  for (const [what, [status, ...expected]] of Object.entries(rows)) {
    it(`tells what a Job reports, and what that proves, if it ${what}`, () => {
      const job = { metadata: { generation: 3 }, spec: { suspend: true }, status };
      expect([jobs.lifecycle.reportsSuspended(job), jobs.lifecycle.isStopConfirmed(job)]).to.deep.equal(
        expected,
      );
    });
  }
});
