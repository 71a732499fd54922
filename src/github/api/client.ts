import { setTimeout as sleep } from 'node:timers/promises';
import { context } from '@actions/github';
import { defaults } from '@actions/github/lib/utils';
import { retry } from '@octokit/plugin-retry';
import { throttling } from '@octokit/plugin-throttling';
import { Octokit } from '@octokit/rest';
import { PRODUCT } from '../../product.ts';
import { info } from '../log.ts';
import { getResponseHeader, isApiError, isRateLimit } from './errors.ts';
import { type IsSelf, createSelfCheck } from './identity.ts';

const MAX_WAIT_SECONDS = 5 * 60;
const FIRST_WAIT_SECONDS = 60;
const MAX_WAITS = 3;

export interface GitHubClient {
  readonly octokit: Octokit;
  readonly repo: { readonly owner: string; readonly repo: string };
  /** The repository's page. */
  readonly url: string;
  readonly isSelf: IsSelf;
}

export function createGitHubClient(token: string): GitHubClient {
  const octokit = new (Octokit.plugin(throttling, retry))({
    // The runner's API address and proxy.
    ...defaults,
    auth: token,
    userAgent: PRODUCT,
    // Failures are explained where they are handled, and many are expected.
    log: { debug: ignore, info: ignore, warn: ignore, error: ignore },
    throttle: { onRateLimit: onLimit, onSecondaryRateLimit: onLimit },
    retry: { doNotRetry: [400, 401, 403, 404, 409, 410, 422, 429, 451] },
  });
  octokit.hook.wrap('request', (request, options) => retryOnUnnamedRateLimit(async () => request(options)));
  const { owner, repo } = context.repo;
  return {
    octokit,
    repo: { owner, repo },
    url: `${context.serverUrl}/${owner}/${repo}`,
    isSelf: createSelfCheck(octokit, { owner, repo }),
  };
}

function ignore(): void {}

const onLimit = (seconds: number, _request: unknown, _octokit: unknown, waits: number): boolean =>
  shouldWait(seconds, waits);

function shouldWait(seconds: number, waits: number): boolean {
  if (seconds > MAX_WAIT_SECONDS || waits >= MAX_WAITS) return false;
  info(`GitHub's rate limit was reached: waiting ${seconds} seconds.`);
  return true;
}

/** The throttling plugin waits only where the answer says which of the two limits it is. */
async function retryOnUnnamedRateLimit<Response>(send: () => Promise<Response>, waits = 0): Promise<Response> {
  try {
    return await send();
  } catch (error) {
    const named =
      /\bsecondary rate\b/i.test(String(error)) || getResponseHeader(error, 'x-ratelimit-remaining') === '0';
    const seconds = Number(getResponseHeader(error, 'retry-after')) || FIRST_WAIT_SECONDS * 2 ** waits;
    if (!isApiError(error) || !isRateLimit(error) || named || !shouldWait(seconds, waits)) throw error;
    await sleep(seconds * 1000);
    return retryOnUnnamedRateLimit(send, waits + 1);
  }
}

/** Percent-encodes a path or a branch so that it can stand in a Markdown link. */
export const encodeUrlPath = (path: string): string =>
  encodeURIComponent(path)
    .replaceAll('%2F', '/')
    .replace(/[()*'!]/g, (character) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`);

export const createLinkBuilder =
  (github: GitHubClient, sha: string) =>
  (file: string, line: number): string =>
    `${github.url}/blob/${sha}/${encodeUrlPath(file)}#L${line}`;
