import { clone, getPath, setPath } from '@coxswain/sdk';
import type { Configuration, Resource } from '@coxswain/sdk';
import type { PathwaysJob } from './resource.ts';
import { machineTypesOf, type PathwaysJobSettings } from './settings.ts';

const CHOICES = ['properties', 'workers', 'items', 'properties', 'type', 'enum'];

/** The API server refuses a machine type that the CRD does not list. */
export function configureResource(
  resource: Resource<PathwaysJob>,
  { settings }: Configuration<PathwaysJobSettings>,
): Resource<PathwaysJob> {
  const listed = getPath(resource.spec, CHOICES);
  if (!Array.isArray(listed)) return resource;
  const added = machineTypesOf(settings).filter((type) => !listed.includes(type));
  if (added.length === 0) return resource;
  const spec = clone(resource.spec);
  setPath(spec, CHOICES, listed.concat(added));
  return { ...resource, spec };
}
