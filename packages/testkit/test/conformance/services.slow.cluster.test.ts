import { conformance } from '@coxswain/testkit/conformance';
import { kiosk, kioskSample } from './kiosk.ts';

// Also the control for the broken variants of this plugin: unbroken, it passes.
conformance({ plugin: kiosk, sample: kioskSample, neverFinishes: true });
