/**
 * Thrown from `children` when a workload cannot proceed until its owner changes something. The core leaves
 * the children as they are (a suspend still stops them), sends a Warning Event, passes the problem to
 * `status`, and waits for a change to the workload, a child or a look-up.
 */
export class WorkloadError extends Error {
  override readonly name = 'WorkloadError';
  /** UpperCamelCase, as in an Event. */
  readonly reason: string;
  /** Also try again with back-off, for a cause whose end no watch would show. */
  readonly retry: boolean;

  constructor(reason: string, message: string, options: { retry?: boolean } = {}) {
    super(message);
    this.reason = reason;
    this.retry = options.retry ?? false;
  }
}
