import { conformance } from '@coxswain/testkit/conformance';
import plugin from '../src/index.ts';

conformance({ plugin, sample: new URL('../example.yaml', import.meta.url), neverFinishes: true });
