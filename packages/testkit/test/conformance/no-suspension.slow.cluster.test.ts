import { definePlugin } from '@coxswain/sdk';
import { conformance } from '@coxswain/testkit/conformance';
import { kioskSample, openKiosk } from './kiosk.ts';
import { relay, sample } from './relay.ts';

conformance({ plugin: openKiosk, sample: kioskSample, neverFinishes: true });
conformance({ plugin: definePlugin({ ...relay, name: 'open-relay', suspension: undefined }), sample });
