import { child, definePlugin, defineProbe, isConditionTrue, jobs, probed } from '@coxswain/sdk';
import { setCondition, withConditions } from '@coxswain/sdk';
import type { CallContext, Configuration } from '@coxswain/sdk';
import { experiments } from './resource.ts';

// The address is a setting and not a field, so that no tenant chooses where the operator sends requests.
const settings = { tracker: 'http://tracker.tracker.svc' };
type Settings = typeof settings;

function urlOf(run: string, { settings }: Configuration<Settings>): string {
  return `${settings.tracker}/runs/${encodeURIComponent(run)}`;
}

async function send(
  method: string,
  run: string,
  context: CallContext<Settings>,
  body?: object,
): Promise<string> {
  const { signal } = context;
  const response = await fetch(urlOf(run, context), { method, signal, body: JSON.stringify(body) ?? null });
  const text = await response.text();
  const isAlreadyGone = method === 'DELETE' && response.status === 404;
  if (!response.ok && !isAlreadyGone) throw new Error(`the tracker answered ${response.status}`);
  return text;
}

const result = defineProbe({
  name: 'result',
  everyMs: 1000,
  async read(run, context: CallContext<Settings>) {
    const { score } = JSON.parse(await send('GET', run, context)) as { score?: unknown };
    return typeof score === 'number' ? { score } : {};
  },
});

export default definePlugin({
  resource: experiments,
  settings,
  owns: [jobs],
  suspension: { field: 'spec.suspend', podTemplates: ({ spec }) => [spec.template] },
  propagation: { labels: ['children', 'pods'], annotations: ['children'] },

  actions: {
    register: {
      when: ({ status }) => !status?.run,
      async run({ metadata: { namespace, name }, spec: { parameters } }, context) {
        await send('PUT', context.idempotencyKey, context, { namespace, name, parameters });
        return { run: context.idempotencyKey };
      },
    },
  },
  probes: [result],
  finalize: {
    // After a crash, status may not name a run that exists. Its key always does.
    run: async (_experiment, context) =>
      void (await send('DELETE', context.idempotencyKeyOf('register'), context)),
  },

  children({ metadata: { name }, spec: { template, parameters = {} }, status }, observed) {
    const values = { ...parameters, TRACKER_RUN: urlOf(status?.run ?? '', observed) };
    const env = Object.entries(values).map(([name, value]) => ({ name, value }));
    const containers = (template.spec?.containers ?? []).map((container) => ({
      ...container,
      env: [...env, ...(container.env ?? [])],
    }));
    const build = () => ({ spec: { template: { ...template, spec: { ...template.spec, containers } } } });
    return [child(jobs, { name, held: !status?.run, build })];
  },

  status({ metadata: { name }, status = {} }, observed) {
    const job = observed.child(jobs, name)?.status;
    const outcomes = ['Complete', 'Failed'].map((type) => {
      const isTrue = isConditionTrue(job?.conditions, type) || isConditionTrue(status.conditions, type);
      return { type, status: isTrue, reason: `Job${type}`, message: '' };
    });
    // The outcome does not wait for the tracker, and the probe ends with its first answer.
    const isDue = !status.result && outcomes.some((outcome) => outcome.status);
    const { value = status.result } = isDue && status.run ? probed(observed, result, status.run) : {};
    const trouble = observed.problems.find(({ reason }) => /^(Action|Probe|Finalize)Failed$/.test(reason));
    const tracked = {
      type: 'Tracked',
      status: Boolean(status.run) && !trouble,
      reason: trouble?.reason ?? (status.run ? 'Registered' : 'Registering'),
      message: trouble?.message ?? '',
    };
    const conditions = withConditions(status.conditions, outcomes, observed.now);
    return {
      active: job?.active ?? 0,
      result: value,
      conditions: setCondition(conditions, tracked, observed.now),
    };
  },
});
