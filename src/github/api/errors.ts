import { UsageError } from '../../product.ts';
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
export const isServerError = (error: unknown): boolean => isApiError(error) && (error.status ?? 0) >= 500;

export const getResponseHeader = (error: unknown, name: string): string | undefined =>
  isApiError(error) ? error.response?.headers?.[name] : undefined;

export const isRateLimit = (error: unknown): boolean =>
  hasStatus(error, 429) ||
  (hasStatus(error, 403) && getResponseHeader(error, 'retry-after') !== undefined) ||
  (error instanceof Error && !(error instanceof UsageError) && /rate limit/i.test(error.message));

/** Whether the token lacks a permission. GitHub answers 404, not 403, for a resource that the token may not see. */
export function isPermissionDenied(error: unknown): boolean {
  if (!isApiError(error) || isRateLimit(error)) return false;
  return error.status === 403 || error.status === 404 || (error.errors ?? []).some(({ type }) => type === 'FORBIDDEN');
}

/** For `catch`: turns a 404 into undefined. */
export function ignoreNotFound(error: unknown): undefined {
  if (hasStatus(error, 404)) return undefined;
  throw error;
}

export const formatApiMessage = ({ message }: Error): string =>
  code(message.replace(/ - https:\S+$/, '').replace(/\s+/g, ' '));

/** What went wrong and what to change, in sentences. */
export function explainError(error: unknown): string {
  if (isRateLimit(error)) {
    return "The token's rate limit is used up. Run the job again later; a checkout step before it saves requests.";
  }
  if (error instanceof UsageError) return error.message;
  if (!isApiError(error)) return `The Action crashed, which is a bug: ${code(String(error))}.`;
  if (error.status === 401) return 'GitHub does not accept the token. Check the input `github-token`.';
  const answer = formatApiMessage(error);
  if (isPermissionDenied(error)) {
    return `GitHub answered ${answer}. Add ${code(requiredPermission(error))} to the job's \`permissions\`.`;
  }
  if (isServerError(error)) return `GitHub could not be reached, or failed: ${answer}. Run the job again.`;
  return `GitHub answered ${answer}.`;
}

function requiredPermission({ request: { method = 'GET', url = '' } }: ApiError): string {
  if (!/\/repos\/[^/]+\/[^/]+\/(git|compare|commits)\b/.test(url)) return 'pull-requests: write';
  return method === 'GET' ? 'contents: read' : 'contents: write';
}
