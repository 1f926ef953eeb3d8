import { readFileSync } from 'node:fs';
import { StartupError } from '@coxswain/core';
import { isJsonObject } from '@coxswain/sdk';
import { parse } from 'yaml';

const FIELD = /\{\{\s*\.(MasterAddr|InitContainerImage|MaxTries)\s*\}\}/g;
/** Braces start a map in YAML, so a plain word holds a field's place while the text is parsed. */
const STAND_IN = /CoxswainField(MasterAddr|InitContainerImage|MaxTries)/g;

function containersIn(template: string): unknown[] {
  const text = template.replace(FIELD, 'CoxswainField$1');
  const [action] = /\{\{.{0,40}/.exec(text) ?? [];
  if (action)
    throw new Error(
      `only {{.MasterAddr}}, {{.InitContainerImage}} and {{.MaxTries}} are filled in, not ${action}`,
    );
  const containers: unknown = parse(text, { version: '1.1', prettyErrors: false }) ?? [];
  if (!Array.isArray(containers) || !containers.every(isJsonObject))
    throw new Error('it must hold a list of containers');
  return JSON.parse(JSON.stringify(containers).replace(STAND_IN, '{{.$1}}')) as unknown[];
}

/** The Training Operator's Go template, as the setting `initContainers`. Nothing if there is no such file. */
export function readInitContainers(file: string): unknown[] | undefined {
  try {
    return containersIn(readFileSync(file, 'utf8'));
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT') return undefined;
    throw new StartupError(`--pytorch-init-container-template-file: ${file}: ${message}`);
  }
}
