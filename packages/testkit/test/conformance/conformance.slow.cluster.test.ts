import { conformance } from '@coxswain/testkit/conformance';
import { relay, sample } from './relay.ts';

// Also the control for the broken variants of this plugin: unbroken, it passes.
conformance({ plugin: relay, sample });
