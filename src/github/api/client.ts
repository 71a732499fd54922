import { context } from '@actions/github';
import { defaults } from '@actions/github/lib/utils';
import { retry } from '@octokit/plugin-retry';
import { throttling } from '@octokit/plugin-throttling';
import { Octokit } from '@octokit/rest';
import { PRODUCT } from '../../product.ts';
import { info } from '../log.ts';

const LONGEST_WAIT_SECONDS = 5 * 60;
const MOST_WAITS = 3;

export interface GitHub {
  readonly octokit: Octokit;
  readonly repo: { readonly owner: string; readonly repo: string };
  /** The repository's page. */
  readonly url: string;
  /** Who the token is, as REST spells it. */
  login(): Promise<string>;
}

export function connect(token: string): GitHub {
  const octokit = new (Octokit.plugin(throttling, retry))({
    // The runner's API address and proxy.
    ...defaults,
    auth: token,
    userAgent: PRODUCT,
    // Failures are explained where they are handled, and many are expected.
    log: { debug: ignore, info: ignore, warn: ignore, error: ignore },
    throttle: { onRateLimit: shouldWait, onSecondaryRateLimit: shouldWait },
    retry: { doNotRetry: [400, 401, 403, 404, 409, 410, 422, 429, 451] },
  });
  const { owner, repo } = context.repo;
  let viewer: Promise<{ viewer: { login: string } }> | undefined;
  return {
    octokit,
    repo: { owner, repo },
    url: `${context.serverUrl}/${owner}/${repo}`,
    async login() {
      // `GET /user` is closed to the workflow's token.
      viewer ??= octokit.graphql('query { viewer { login } }');
      return (await viewer).viewer.login;
    },
  };
}

function ignore(): void {}

function shouldWait(seconds: number, _request: unknown, _octokit: unknown, waits: number): boolean {
  if (seconds > LONGEST_WAIT_SECONDS || waits >= MOST_WAITS) return false;
  info(`GitHub's rate limit was reached: waiting ${seconds} seconds.`);
  return true;
}

/** Percent-encodes a path or a branch so that it can stand in a Markdown link. */
export const urlPath = (path: string): string =>
  encodeURIComponent(path)
    .replaceAll('%2F', '/')
    .replace(/[()*'!]/g, (character) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`);

export const linksAt =
  (github: GitHub, sha: string) =>
  (file: string, line: number): string =>
    `${github.url}/blob/${sha}/${urlPath(file)}#L${line}`;
