import { expect } from 'chai';
import { parse } from 'yaml';
import { alerts, ALERTS_FILE, dashboard, metricsIn, panelQueries } from '../support/monitoring.ts';
import { renderChart, run, scratchFile } from '../support/deploy-tools.ts';

const series = (name, labels, values) => ({
  series: `${name}{job="coxswain",namespace="ops",${labels}}`,
  values,
});

/** Every observation falls in the bucket that ends at `le`. */
const histogram = (name, labels, le) => [
  series(`${name}_bucket`, `${labels},le="${le / 2}"`, '0+0x90'),
  series(`${name}_bucket`, `${labels},le="${le}"`, '0+10x90'),
  series(`${name}_bucket`, `${labels},le="+Inf"`, '0+10x90'),
];

const passes = (errors, terminal) => [
  series('controller_runtime_reconcile_total', 'controller="a"', '0+10x90'),
  series('controller_runtime_reconcile_errors_total', 'controller="a"', `0+${errors}x90`),
  series('controller_runtime_terminal_reconcile_errors_total', 'controller="a"', `0+${terminal}x90`),
];

const replicas = (name, first) => [
  series(name, 'name="a",pod="1"', `${first}+0x90`),
  series(name, 'name="a",pod="2"', '0+0x90'),
];

/** For each alert, the series of an operator in that trouble, or out of it. */
const SCENES = {
  CoxswainDown: (isBad) => replicas('up', isBad ? 0 : 1),
  CoxswainHasNoLeader: (isBad) => replicas('leader_election_master_status', isBad ? 0 : 1),
  CoxswainPluginFaults: (isBad) => [
    series('controller_runtime_reconcile_panics_total', 'controller="a"', isBad ? '0+1x90' : '3+0x90'),
  ],
  CoxswainPassesFail: (isBad) => passes(5, isBad ? 0 : 5),
  CoxswainQueueIsSlow: (isBad) =>
    histogram('workqueue_queue_duration_seconds', 'controller="a"', isBad ? 60 : 1),
  CoxswainResumesAreSlow: (isBad) =>
    histogram('coxswain_resume_duration_seconds', 'kind="A"', isBad ? 120 : 1),
  CoxswainWebhooksAreSlow: (isBad) =>
    histogram('controller_runtime_webhook_latency_seconds', 'webhook="/a"', isBad ? 5 : 0.1),
  CoxswainIsForbidden: (isBad) => [
    series('rest_client_requests_total', `code="${isBad ? 403 : 409}"`, '0+1x90'),
  ],
  CoxswainCertificateExpires: (isBad) => [
    series(
      'coxswain_certificate_expiry_timestamp_seconds',
      'certificate="a"',
      `${(isBad ? 10 : 80) * 86400}+0x90`,
    ),
  ],
};

describe('the alert rules', () => {
  it('are accepted by promtool', async () => {
    expect(await run('promtool', 'check', 'rules', ALERTS_FILE)).to.include(
      `SUCCESS: ${alerts.length} rules`,
    );
  });

  for (const { alert } of alerts) {
    it(`fire ${alert} in that trouble, and only then`, async () => {
      const expr = `count(ALERTS{alertname="${alert}",alertstate="firing"}) or vector(0)`;
      const tests = [true, false].map((isBad) => ({
        interval: '1m',
        input_series: SCENES[alert](isBad),
        promql_expr_test: [{ expr, eval_time: '80m', exp_samples: [{ labels: '{}', value: Number(isBad) }] }],
      }));
      const file = scratchFile({ rule_files: [ALERTS_FILE], tests });
      expect(await run('promtool', 'test', 'rules', file)).to.include('SUCCESS');
    });
  }

  it("look at one release's targets alone when the chart installs them", async () => {
    const objects = await renderChart(
      { prometheusRule: { enabled: true } },
      { release: 'research', namespace: 'ops' },
    );
    const { spec } = objects.find(({ kind }) => kind === 'PrometheusRule');
    expect(await run('promtool', 'check', 'rules', scratchFile(spec))).to.include(
      `SUCCESS: ${alerts.length} rules`,
    );
    for (const { expr } of spec.groups[0].rules) {
      for (const metric of metricsIn(expr))
        expect(expr).to.include(`${metric}{job="research",namespace="ops"`);
    }
  });
});

describe('the dashboard', () => {
  it('has queries that promtool can parse', async () => {
    const rules = panelQueries.map((query, index) => ({
      record: `panel_${index}`,
      expr: query.replaceAll('$__rate_interval', '5m'),
    }));
    const file = scratchFile({ groups: [{ name: 'panels', rules }] });
    expect(await run('promtool', 'check', 'rules', file)).to.include(`SUCCESS: ${rules.length} rules`);
  });

  it('reaches Grafana unchanged through the chart', async () => {
    const objects = await renderChart({ dashboard: { enabled: true } });
    const { data } = objects.find(({ metadata }) => metadata.labels?.grafana_dashboard === '1');
    expect(parse(data['coxswain.json'])).to.deep.equal(dashboard);
  });
});
