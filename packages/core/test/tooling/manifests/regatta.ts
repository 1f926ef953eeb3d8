// A resource that uses every feature of the schema builder, and objects for it.
import { defineResource, schema } from '@coxswain/sdk';

const rule = (text, message) => ({ 'x-kubernetes-validations': [{ rule: text, message }] });

export const regattas = defineResource({
  group: 'manifests.coxswain.dev',
  version: 'v1',
  kind: 'Regatta',
  shortNames: ['rg'],
  columns: [{ name: 'Lanes', type: 'integer', jsonPath: '.spec.lanes' }],
  root: { required: ['spec'], ...rule('size(self.metadata.name) <= 20', 'the name is too long') },
  spec: schema.partial({
    lanes: schema.int32({ default: 6, minimum: 1 }),
    seats: schema.int32(rule('self % 2 == 0', 'seats come in pairs')),
    boat: schema.oneOf(['Four', 'Eight']),
    club: schema.string({ maxLength: 5, pattern: '^[[:upper:]]+$' }),
    start: schema.time(),
    course: schema.partial({ metres: schema.int64({ default: 2000 }) }, { default: {} }),
    finish: schema.partial({ line: schema.string() }, rule("self.line != 'start'", 'the course is a loop')),
    crews: schema.keyedList('name', schema.object({ name: schema.string() }), { maxItems: 2 }),
    flags: schema.list(schema.string(), { 'x-kubernetes-list-type': 'set' }),
    times: schema.map(schema.int32()),
    notes: schema.partial({ known: schema.partial({}) }, { 'x-kubernetes-preserve-unknown-fields': true }),
    job: schema.kubernetes('JobTemplateSpec', rule('self == oldSelf', 'the job is immutable')),
    claim: schema.kubernetes('PersistentVolumeClaim'),
  }),
  status: schema.partial({ conditions: schema.keyedList('type', schema.kubernetes('Condition')) }),
});

export function regatta(spec, metadata = { name: 'head' }) {
  return { apiVersion: 'manifests.coxswain.dev/v1', kind: 'Regatta', metadata, spec };
}

export function withPod(podSpec, metadata?) {
  return regatta({ job: { spec: { template: { ...(metadata && { metadata }), spec: podSpec } } } });
}

export function withContainer(container) {
  return withPod({ containers: [{ name: 'main', ...container }] });
}
