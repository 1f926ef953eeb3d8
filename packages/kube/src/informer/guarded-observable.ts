import { Observable, type Observer, type Subscription, type UnaryFunction } from 'rxjs';

type Listener<T> = Partial<Observer<T>> | ((value: T) => void) | null;

/** Reports what a listener throws. Left to rxjs, it would be rethrown from a timer and end the process. */
export class GuardedObservable<T> extends Observable<T> {
  readonly #source: Observable<T>;
  readonly #report: (error: unknown) => void;

  constructor(source: Observable<T>, report: (error: unknown) => void) {
    super();
    this.#source = source;
    this.#report = report;
  }

  override subscribe(listener?: Listener<T>): Subscription {
    const observer = typeof listener === 'function' ? { next: listener } : (listener ?? {});
    // An operator's subscriber catches its own errors, and must reach the source to be able to unsubscribe.
    if ('unsubscribe' in observer) return this.#source.subscribe(observer);
    return this.#source.subscribe({
      next: (value) => {
        try {
          observer.next?.(value);
        } catch (error) {
          this.#report(error);
        }
      },
      error: (error) => (observer.error ? observer.error(error) : this.#report(error)),
      complete: () => observer.complete?.(),
    });
  }

  override pipe(...operators: UnaryFunction<never, unknown>[]): Observable<never> {
    const piped = operators.reduce<unknown>((source, operator) => operator(source as never), this.#source);
    return new GuardedObservable(piped as Observable<never>, this.#report);
  }
}
