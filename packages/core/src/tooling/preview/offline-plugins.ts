import { apiVersionOf, isResource } from '@coxswain/sdk';
import type { AnyPlugin, ApiKind, ChildKind, Resource } from '@coxswain/sdk';
import type { OperatorOptions } from '../../manager/options.ts';
import { planPlugins, type PlannedPlugin } from '../../manager/plugin-config.ts';
import type { OfflineWorld } from '../offline.ts';

interface Typed {
  apiVersion: string;
  kind: string;
}

const CA_PLACEHOLDER = "placeholder: the operator's CA certificate\n";

export function isOfKind(object: Typed, kind: ApiKind): boolean {
  return object.kind === kind.kind && object.apiVersion === apiVersionOf(kind);
}

/** An operator's plugins as it would configure them, for commands that call them without running it. */
export class OfflinePlugins {
  readonly all: readonly AnyPlugin[];
  /** Their own resources and those of their companions. */
  readonly resources: readonly Resource[];
  readonly #options: OperatorOptions;
  readonly #planned: readonly PlannedPlugin[];

  /** Refuses the settings and gates that the operator would refuse. */
  constructor(options: OperatorOptions) {
    this.#planned = planPlugins(options);
    this.#options = options;
    this.all = options.plugins;
    this.resources = this.all
      .flatMap(({ resource, companions = [] }) => [resource, ...companions.map(({ kind }) => kind)])
      .filter(isResource);
  }

  /** The plugin that reconciles such objects. */
  reconcilerOf(object: Typed): AnyPlugin | undefined {
    return this.all.find(({ resource }) => isOfKind(object, resource));
  }

  resourceOf(object: Typed): Resource | undefined {
    return this.resources.find((resource) => isOfKind(object, resource));
  }

  childKindsOf(plugin: AnyPlugin): readonly ChildKind[] {
    return this.#planned.find(({ name }) => name === plugin.name)?.active.owns ?? [];
  }

  /** Whether some plugin looks such objects up. */
  isLookedUp(object: Typed): boolean {
    return this.#planned.some(({ active }) => active.reads.some(({ kind }) => isOfKind(object, kind)));
  }

  /** A world with no objects yet. */
  worldOf(plugin: AnyPlugin): OfflineWorld {
    const { settings, featureGates, notInherited, operatorNamespace, name, webhook } = this.#options;
    const operator = {
      namespace: operatorNamespace ?? 'coxswain-system',
      serviceName: webhook?.serviceName ?? name ?? 'coxswain',
      caBundle: CA_PLACEHOLDER,
    };
    return { settings: settings?.[plugin.name], gates: featureGates, notInherited, operator };
  }
}
