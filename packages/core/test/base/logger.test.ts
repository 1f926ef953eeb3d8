import { expect } from 'chai';
import { createLogger } from '../../src/base/logger.ts';
import { capturedLog } from '../support/buoy.ts';

async function logged(options, write) {
  const { stream, lines } = capturedLog();
  write(createLogger({ ...options, stream: Object.assign(stream, { isTTY: options.isTTY }) }));
  await new Promise(setImmediate);
  return lines;
}

describe('the log', () => {
  it('is JSON away from a terminal, and no field replaces the level or the message', async () => {
    const [line] = await logged({}, (log) => log.warn('Slow', { name: 'a', level: 'x', message: 'y' }));
    expect(JSON.parse(line))
      .to.include({ level: 'warn', message: 'Slow', name: 'a' })
      .and.have.property('time');
  });

  it('is readable on a terminal', async () => {
    const [line] = await logged({ isTTY: true }, (log) =>
      log.info('Ready', { name: 'a', why: 'two words', no: undefined }),
    );
    expect(line).to.match(/^\d\d:\d\d:\d\d\.\d{3} INFO {2}Ready name=a why="two words"$/);
  });

  it("keeps a user's line breaks and escape codes off the terminal", async () => {
    const [line] = await logged({ format: 'text' }, (log) => log.info('a\nb\u001b[2J'));
    expect(line).to.contain('a\\x0ab\\x1b[2J');
  });

  it("shows an error's message and none of its properties", async () => {
    const error = Object.assign(new Error('refused'), { token: 'secret' });
    const [line] = await logged({}, (log) => log.error('Failed', { error }));
    expect(JSON.parse(line).error).to.equal('refused');
  });

  it('leaves out what is below its level', async () => {
    const lines = await logged({ level: 'warn' }, (log) =>
      ['debug', 'info', 'warn', 'error'].forEach((level) => log[level](level)),
    );
    expect(lines.map((line) => JSON.parse(line).message)).to.deep.equal(['warn', 'error']);
  });
});
