import { createProgram } from './program.ts';
import { withDoubleDashes } from './configuration/go-flags.ts';

// A reader that goes away, such as `head` or a log collector, is no reason to fail.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') process.exit(1);
  });
}

try {
  const program = createProgram();
  await program.parseAsync(withDoubleDashes(process.argv.slice(2), program), { from: 'user' });
} catch (error) {
  const message = error instanceof Error ? error.message : String(error);
  process.stderr.write(`coxswain: ${message.replace(/\s*\n\s*/g, ' ')}\n`);
  process.exitCode = 1;
}
