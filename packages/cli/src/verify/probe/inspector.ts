import { Session } from 'node:inspector';

let session: Session | undefined;

/** Asks this thread's V8 inspector. A session within its own thread answers at once. */
export function ask<Answer>(method: string, params: object = {}): Answer {
  if (!session) {
    session = new Session();
    session.connect();
  }
  let outcome!: { error: Error | null; answer: unknown };
  session.post(method, params, (error, answer) => {
    outcome = { error, answer };
  });
  if (outcome.error) throw outcome.error;
  return outcome.answer as Answer;
}
