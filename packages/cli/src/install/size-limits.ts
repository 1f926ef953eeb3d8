import { gzipSync } from 'node:zlib';
import { StartupError } from '@coxswain/core';
import { pluginFolderOf } from '@coxswain/core/internal';
import type { Manifest } from '@coxswain/sdk';
import type { PluginModule } from '../plugins.ts';

const KIB = 1024;
const ANNOTATION_BYTES = 256 * KIB;
const SECRET_BYTES = 1024 * KIB;
/** What the chart alone puts into a release's Secret, with room to spare. A test on a real release holds it. */
export const CHART_SHARE_BYTES = 400 * KIB;
/** What each plugin that is off by default adds to that when it runs, mostly for its CRD. */
export const OPTIONAL_SHARE_BYTES = 16 * KIB;

const inKib = (bytes: number): string => `${Math.ceil(bytes / KIB)} KiB`;

/** A client-side apply copies each object into one of its annotations. */
export function clientSideApplyWarnings(objects: readonly Manifest[]): string[] {
  return objects
    .filter(({ kind }) => kind === 'ConfigMap')
    .filter((object) => Buffer.byteLength(asGoWrites(object)) > ANNOTATION_BYTES - KIB)
    .map(
      ({ metadata }) =>
        `ConfigMap ${metadata.name} is too large for kubectl's last-applied annotation, which holds ` +
        `${inKib(ANNOTATION_BYTES)}; use kubectl apply --server-side`,
    );
}

function asGoWrites(value: unknown): string {
  return JSON.stringify(value).replace(/[<>&]/g, (mark) => `\\u00${mark.charCodeAt(0).toString(16)}`);
}

/** Helm keeps a release as JSON that is gzipped and then base64. Values are in it as given, and again as rendered. */
function releaseShareOf(values: object): number {
  const given = asGoWrites(values);
  return Math.ceil((gzipSync(given + JSON.stringify(given)).length * 4) / 3);
}

/** `optionalCount` is how many of the built-in plugins that are off by default the values run. */
export function checkReleaseSize(
  values: object,
  modules: readonly PluginModule[],
  optionalCount: number,
): void {
  const [largest] = modules
    .filter(({ bundle }) => bundle !== undefined)
    .toSorted((left, right) => (right.bundle?.length ?? 0) - (left.bundle?.length ?? 0));
  if (!largest) return;
  const needed = releaseShareOf(values);
  const room = SECRET_BYTES - CHART_SHARE_BYTES - optionalCount * OPTIONAL_SHARE_BYTES;
  if (needed <= room) return;
  throw new StartupError(
    `bundle ${largest.name}: the values would take ${inKib(needed)} of Helm's release Secret, which has ` +
      `${inKib(room)} left beside the chart; install without Helm by leaving out --helm-values, or put the ` +
      `bundle in the image at ${pluginFolderOf(largest.name)} and install it with --plugin`,
  );
}
