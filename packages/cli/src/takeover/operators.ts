import type { TakeoverReport } from '@coxswain/core/internal';

type Found = TakeoverReport['installations'][number];

/** One upstream operator. `plugin` names all of `plugins`, for a sentence. */
export interface Installation extends Found {
  plugins: string[];
}

function groupsOf<Item>(items: readonly Item[], keyOf: (item: Item) => unknown): [Item, ...Item[]][] {
  return [...Map.groupBy(items, keyOf).values()] as [Item, ...Item[]][];
}

const placeOf = ({ namespace, name }: { namespace: string; name: string }): string => `${namespace}/${name}`;

function merged(group: [Found, ...Found[]]): Installation {
  const plugins = group.map(({ plugin }) => plugin);
  const deployments = group.flatMap((each) => each.deployments);
  const configurations = group.flatMap((each) => each.webhookConfigurations);
  return {
    ...group[0],
    plugin: plugins.join(', '),
    plugins,
    deployments: groupsOf(deployments, placeOf).map((same) => ({
      ...same[0],
      isForOtherKinds: same.every(({ isForOtherKinds }) => isForOtherKinds),
    })),
    webhookConfigurations: groupsOf(configurations, ({ kind, name }) => `${kind}/${name}`).map((same) => {
      const [{ share, ...first }] = same;
      const webhooks = [...new Set(same.flatMap((each) => each.share?.webhooks ?? []))];
      return { ...first, share: share && { ...share, webhooks } };
    }),
  };
}

/** The check looks for an operator once for each plugin. One that serves several kinds is stopped once. */
export function byOperator(installations: readonly Found[]): Installation[] {
  const operatorOf = (each: Found): unknown => (each.predecessor.pods ? each.predecessor.image : each);
  return groupsOf(installations, operatorOf).map(merged);
}
