import * as fc from 'fast-check';

const SUFFIXES = ['', 'n', 'u', 'm', 'k', 'M', 'G', 'T', 'Ki', 'Mi', 'Gi', 'Ti', 'e3', 'E-2', 'e+7', 'e-12'];

/** Amounts that are not negative, in every family of suffixes. */
export const quantities = fc
  .tuple(
    fc.oneof(fc.nat(99999), fc.constantFrom(0, 1000, 1024, 2048)),
    fc.constantFrom('', '', '.5', '.25', '.001', '.3333333333'),
    fc.constantFrom(...SUFFIXES),
  )
  .map((parts) => parts.join(''));
