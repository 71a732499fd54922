import type { Fault } from './github.ts';

export const failWith =
  (status: number, message: string, errors?: string[]): Fault =>
  () => ({ status, body: { message, errors } });

export const badGateway = failWith(502, 'Bad Gateway');

export const notFound = failWith(404, 'Not Found');

/** GraphQL answers 200 when it refuses. */
export const graphqlError =
  (type: string, message: string): Fault =>
  () => ({ status: 200, body: { data: null, errors: [{ type, message }] } });

export const storeThenFail: Fault = (proceed) => {
  proceed();
  return badGateway(proceed);
};

export const secondaryLimit =
  (seconds: number): Fault =>
  () => ({
    status: 403,
    headers: { 'retry-after': String(seconds) },
    body: { message: 'You have exceeded a secondary rate limit. Please wait a few minutes before you try again.' },
  });

export const hourlyLimit =
  (seconds: number): Fault =>
  () => ({
    status: 403,
    headers: { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': String(Math.ceil(Date.now() / 1000) + seconds) },
    body: { message: 'API rate limit exceeded for installation.' },
  });

/** Something that a person does just as the request arrives. */
export const meanwhile =
  (act: () => unknown): Fault =>
  (proceed) => {
    act();
    return proceed();
  };
