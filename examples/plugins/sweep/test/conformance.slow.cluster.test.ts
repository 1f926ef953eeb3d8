import jobset from '@coxswain/plugin-jobset';
import { conformance } from '@coxswain/testkit/conformance';
import plugin from '../src/index.ts';

conformance({ plugin, beside: [jobset], sample: new URL('../example.yaml', import.meta.url) });
