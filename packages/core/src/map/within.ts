import { GableError } from '../errors.ts';

/** Does some checking, and puts the place before the message of a refusal. */
export function within<Result>(place: () => string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw error instanceof GableError ? new GableError(`${place()}: ${error.message}`) : error;
  }
}
