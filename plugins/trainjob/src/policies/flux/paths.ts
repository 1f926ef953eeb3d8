/** The volume that the installer fills for the trainer. */
export const SHARED = '/mnt/flux';
/** Where the programs in a Spack view expect their libraries. */
export const SOFTWARE = '/opt/software';
export const SCRIPTS = '/etc/flux-config';
export const CURVE = '/curve';
export const CURVE_FILE = 'curve.cert';
