import winston from 'winston';
import { printable } from './printable.ts';

export type LogFields = Record<string, unknown>;

export interface Logger {
  debug(message: string, fields?: LogFields): void;
  info(message: string, fields?: LogFields): void;
  warn(message: string, fields?: LogFields): void;
  error(message: string, fields?: LogFields): void;
}

export interface LogOptions {
  /** Default: `info`. */
  level?: 'error' | 'warn' | 'info' | 'debug';
  /** Default: `text` on a terminal, otherwise `json`. */
  format?: 'json' | 'text';
  /** Default: standard error. */
  stream?: NodeJS.WritableStream;
}

const json = winston.format.json({ deterministic: false });

function pair([key, value]: [string, unknown]): string {
  return `${key}=${typeof value === 'string' && /^[\w./:@-]+$/.test(value) ? value : JSON.stringify(value)}`;
}

const text = winston.format.printf(({ time, level, message, stack, ...fields }) => {
  const pairs = Object.entries(fields).filter(([, value]) => value !== undefined);
  const head = [String(time).slice(11, 23), level.toUpperCase().padEnd(5), message, ...pairs.map(pair)];
  const frames =
    typeof stack === 'string' ? stack.split('\n').filter((line) => line.startsWith('    at ')) : [];
  return [head.join(' '), ...frames].map(printable).join('\n');
});

/** An `Error` has no enumerable message, and its other properties may hold a request's credentials. */
function plain(fields: LogFields): LogFields {
  return Object.fromEntries(
    Object.entries(fields).map(([key, value]) => [key, value instanceof Error ? value.message : value]),
  );
}

export function createLogger({ level = 'info', format, stream = process.stderr }: LogOptions = {}): Logger {
  const isTerminal = 'isTTY' in stream && stream.isTTY === true;
  const logger = winston.createLogger({
    level,
    format: (format ?? (isTerminal ? 'text' : 'json')) === 'text' ? text : json,
    transports: [new winston.transports.Stream({ stream })],
  });
  const writerAt = (level: string): Logger['info'] =>
    logger.isLevelEnabled(level)
      ? (message, fields = {}) => {
          const head = { time: new Date().toISOString(), level, message };
          // The head comes first in the line, and no field replaces it.
          logger.log(Object.assign({ ...head }, plain(fields), head));
        }
      : () => undefined;
  return loggerOf(writerAt);
}

export function withFields(logger: Logger, always: LogFields): Logger {
  return loggerOf((level) => (message, fields) => logger[level](message, { ...always, ...fields }));
}

export const silentLogger = loggerOf(() => () => undefined);

function loggerOf(writerAt: (level: keyof Logger) => Logger['info']): Logger {
  return {
    debug: writerAt('debug'),
    info: writerAt('info'),
    warn: writerAt('warn'),
    error: writerAt('error'),
  };
}

/** The fields that describe a fault in code, as opposed to a failure that is to be expected. */
export function faultFields(error: unknown): LogFields {
  return error instanceof Error ? { error: error.message, stack: error.stack } : { error: String(error) };
}
