import { isResource } from '@coxswain/sdk';
import type { AnyPlugin, ChildKind, Resource } from '@coxswain/sdk';
import type { OperatorOptions } from '../../manager/options.ts';
import { configurePlugins, type PluginConfig } from '../../manager/plugin-config.ts';
import { isOfKind, type OfflineWorld } from '../offline.ts';

interface Typed {
  apiVersion: string;
  kind: string;
}

const CA_PLACEHOLDER = "placeholder: the operator's CA certificate\n";

/** An operator's plugins as it would configure them, for commands that call them without running it. */
export class OfflinePlugins {
  readonly all: readonly AnyPlugin[];
  /** Their own resources and those of their companions. */
  readonly resources: readonly Resource[];
  readonly #options: OperatorOptions;
  readonly #configured: readonly PluginConfig[];

  /** Refuses the settings and gates that the operator would refuse. */
  constructor(options: OperatorOptions) {
    this.#configured = configurePlugins(options);
    this.#options = options;
    this.all = this.#configured.map(({ active }) => active.plugin);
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
    return this.#configured.find(({ name }) => name === plugin.name)?.active.owns ?? [];
  }

  /** Whether some plugin looks such objects up. */
  isLookedUp(object: Typed): boolean {
    return this.#configured.some(({ active }) => active.reads.some(({ kind }) => isOfKind(object, kind)));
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
