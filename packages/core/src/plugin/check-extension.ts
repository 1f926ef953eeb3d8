import { CONTRACT_VERSION, dns1123LabelFault, isJsonObject } from '@coxswain/sdk';
import type { Extension } from '@coxswain/sdk';
import { StartupError } from '../base/errors.ts';
import { callable, exactly, faultIn, must, named } from './checks.ts';

const shape = exactly<Extension>({
  contractVersion: must('the number that defineExtension() sets', Number.isInteger),
  name: named(dns1123LabelFault),
  extends: { ...named(dns1123LabelFault), expected: "a plugin's name" },
  apply: callable,
});

/** Whether a value is meant as an extension, however malformed. */
export function isExtension(value: unknown): value is Extension {
  return isJsonObject(value) && !('resource' in value) && ('extends' in value || 'apply' in value);
}

/** Throws a `StartupError` with the field and the fix. `source` says where the value was loaded from. */
export function checkExtension(extension: Extension, source: string): void {
  // First, since a newer contract explains every field that this one does not know.
  if (extension.contractVersion > CONTRACT_VERSION) {
    throw new StartupError(
      `extension ${source} needs version ${extension.contractVersion} of the plugin contract, and this operator ` +
        `has ${CONTRACT_VERSION}; upgrade Coxswain, or build the extension with the @coxswain/sdk of this release`,
    );
  }
  const fault = faultIn(shape, extension, '');
  if (fault) throw new StartupError(`extension ${source}: ${fault}`);
}
