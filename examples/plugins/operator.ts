import { startOperator } from '@coxswain/core';
import evaluation from './evaluation/src/index.ts';

const operator = startOperator({ name: 'evaluations', plugins: [evaluation] });
process.once('SIGTERM', () => void operator.stop());
await operator.done;
