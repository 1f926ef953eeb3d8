import type { Admission, AnyPlugin, ApiKind, WebhookRoute } from '@coxswain/sdk';

export type Phase = 'mutating' | 'validating';

/** One webhook of a plugin, with every default of its route filled in. */
export interface Webhook extends Required<Omit<WebhookRoute, 'annotation' | 'objectSelector'>> {
  readonly phase: Phase;
  readonly kind: ApiKind;
  readonly admission: Admission;
  /** It is the last to see a workload, and so judges the annotations that every kind takes. */
  readonly checksRecovery?: boolean;
  readonly annotation?: string;
  readonly objectSelector?: WebhookRoute['objectSelector'];
}

function webhookOf(phase: Phase, kind: ApiKind, admission: Admission): Webhook {
  const verb = phase === 'mutating' ? 'mutate' : 'validate';
  const route = admission[phase];
  const singular = kind.kind.toLowerCase();
  return {
    phase,
    kind,
    admission,
    name: route?.name ?? `${verb}.${singular}.${kind.group || 'core'}.coxswain.dev`,
    path: route?.path ?? `/${verb}-${kind.group.replaceAll('.', '-')}-${kind.version}-${singular}`,
    operations: route?.operations ?? ['CREATE', 'UPDATE'],
    annotation: route?.annotation,
    objectSelector: route?.objectSelector,
  };
}

/** The webhooks for a plugin's own kind and its companions. */
export function webhooksOf(plugin: AnyPlugin): Webhook[] {
  const subjects: { kind: ApiKind; admission?: Admission }[] = [
    { kind: plugin.resource, admission: plugin.admission },
    ...(plugin.companions ?? []),
  ];
  const all = subjects.flatMap(({ kind, admission }) => [
    ...(admission?.defaults ? [webhookOf('mutating', kind, admission)] : []),
    ...(admission?.validate ? [webhookOf('validating', kind, admission)] : []),
  ]);
  const last = all.findLast(
    ({ kind, admission }) => kind === plugin.resource && admission === plugin.admission,
  );
  return all.map((webhook) => (webhook === last ? { ...webhook, checksRecovery: true } : webhook));
}
