import { code } from '../../text/prose.ts';

/** Octokit's errors: one for HTTP, and one for GraphQL, which has `errors` and no status. */
interface ApiError extends Error {
  readonly status?: number;
  readonly errors?: readonly { readonly type?: string }[];
  readonly request: { readonly method?: string; readonly url?: string };
  readonly response?: { readonly headers?: Readonly<Record<string, string | undefined>> };
}

export const isApiError = (error: unknown): error is ApiError =>
  error instanceof Error && ['HttpError', 'GraphqlResponseError'].some((name) => error.name === name);

export const hasStatus = (error: unknown, status: number): boolean => isApiError(error) && error.status === status;

/** Octokit gives a lost connection the status 500 too. */
export const isOutage = (error: unknown): boolean => isApiError(error) && (error.status ?? 0) >= 500;

export const isRateLimit = (error: unknown): boolean =>
  hasStatus(error, 429) || (error instanceof Error && /rate limit/i.test(error.message));

/** The token may not do this. GitHub answers 404 for what it will not admit exists. */
export function isRefusal(error: unknown): boolean {
  if (!isApiError(error) || isRateLimit(error)) return false;
  return error.status === 403 || error.status === 404 || (error.errors ?? []).some(({ type }) => type === 'FORBIDDEN');
}

/** For `catch`: turns a 404 into undefined. */
export function unlessMissing(error: unknown): undefined {
  if (hasStatus(error, 404)) return undefined;
  throw error;
}

/** What went wrong with a request and what to change, in sentences. Any other error is thrown on. */
export function explain(error: unknown): string {
  if (isRateLimit(error)) {
    return "The token's rate limit is used up. Run the job again later; a checkout step before it saves requests.";
  }
  if (!isApiError(error)) throw error;
  if (error.status === 401) return 'GitHub does not accept the token. Check the input `github-token`.';
  const answer = code(error.message.replace(/ - https:\S+$/, ''));
  if (isRefusal(error)) {
    return `GitHub answered ${answer}. Add ${code(permissionFor(error))} to the job's \`permissions\`.`;
  }
  if (isOutage(error)) return `GitHub could not be reached, or failed: ${answer}. Run the job again.`;
  return `GitHub answered ${answer}.`;
}

function permissionFor({ request: { method = 'GET', url = '' } }: ApiError): string {
  if (!/\/repos\/[^/]+\/[^/]+\/(git|compare)\//.test(url)) return 'pull-requests: write';
  return method === 'GET' ? 'contents: read' : 'contents: write';
}
