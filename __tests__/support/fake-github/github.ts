import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer, type IncomingMessage, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { type Files, Git } from './git.ts';
import { answerGraphql, graphqlOperation } from './graphql.ts';
import { Refusal, type Reply, type Scope } from './http.ts';
import { matchRoute } from './openapi.ts';
import { Pull, type PullOptions } from './pull.ts';

/** Stands in for one answer. `proceed` does what GitHub would have done. */
export type Fault = (proceed: () => Reply) => Reply;

/**
 * A strict GitHub with one repository, over HTTP on loopback. A request that the real one's API descriptions do not
 * allow, or that the fake does not know, lands in `violations`.
 */
export class FakeGitHub {
  readonly owner = 'acme';
  readonly repo = 'infra';
  readonly fullName = 'acme/infra';
  readonly token = 'ghs_faketoken';
  readonly folder = mkdtempSync(join(tmpdir(), 'fake-github-'));
  readonly git = new Git(join(this.folder, 'repository.git'));
  readonly pulls: Pull[] = [];
  readonly requests: { operation: string; writes: boolean }[] = [];
  /** Other repositories on this server, by their full names. Null for one that the token cannot read. */
  readonly neighbours = new Map<string, FakeGitHub | null>();
  readonly violations: string[] = [];
  readonly roles = new Map([
    ['maintainer', 'maintain'],
    ['triager', 'triage'],
  ]);
  /** Faults that take every request of their operation. */
  readonly broken = new Map<string, Fault>();
  readonly limits = { pageSize: 100, treeEntries: 100_000, patchLines: 3000, blobText: 512_000 };

  /** Who the token is. */
  login = 'github-actions[bot]';
  permissions: Partial<Record<Scope, 'read' | 'write'>> = { contents: 'write', 'pull-requests': 'write' };
  /** Whether `viewerDidAuthor` is ever true. GitHub does not document it for a workflow's token. */
  recognizesViewer = true;
  actionsMayOpenPulls = true;
  /** Serves the API under /api, as Enterprise Server does. */
  enterprise = false;
  /** Replaces the loopback address in URLs, for a client that comes through a proxy. */
  host?: string;

  readonly #server: Server;
  readonly #faults = new Map<string, Fault[]>();
  // Past 32 bits, as real ids are.
  #lastId = 2 ** 32;
  #seconds = 0;

  private constructor() {
    this.#server = createServer((request, response) => {
      void this.#answer(request).then(({ status, headers, body }) => {
        response.writeHead(status, { 'content-type': 'application/json; charset=utf-8', ...headers });
        response.end(JSON.stringify(body));
      });
    });
  }

  /** `files` are the first commit on `main`. */
  static async start(files: Files): Promise<FakeGitHub> {
    const github = new FakeGitHub();
    github.push('main', files);
    await once(github.#server.listen(0, '127.0.0.1'), 'listening');
    return github;
  }

  stop(): void {
    this.#server.close();
    this.#server.closeAllConnections();
    rmSync(this.folder, { recursive: true, force: true });
  }

  get port(): number {
    return (this.#server.address() as AddressInfo).port;
  }

  get serverUrl(): string {
    return `http://${this.host ?? '127.0.0.1'}:${this.port}`;
  }

  get apiUrl(): string {
    return this.serverUrl + (this.enterprise ? '/api/v3' : '');
  }

  get graphqlUrl(): string {
    return this.serverUrl + (this.enterprise ? '/api/graphql' : '/graphql');
  }

  tip(branch: string): string | undefined {
    return this.git.tip(`refs/heads/${branch}`);
  }

  branches(): string[] {
    return this.git.run('for-each-ref', '--format=%(refname:lstrip=2)', 'refs/heads').split('\n');
  }

  /** A new branch starts from `main`. */
  push(branch: string, files: Files): string {
    this.synchronizePulls(`refs/heads/${branch}`);
    return this.git.commit(`refs/heads/${branch}`, this.tip(branch) ?? this.tip('main'), files);
  }

  synchronizePulls(headRef: string): void {
    for (const pull of this.pulls) if (pull.ref === headRef) pull.synchronize();
  }

  /** As on GitHub, this closes the branch's pull requests. */
  deleteBranch(branch: string): void {
    for (const pull of this.pulls) if (!pull.closed && [pull.branch, pull.base].includes(branch)) pull.close();
    this.git.run('update-ref', '-d', `refs/heads/${branch}`);
  }

  /** Branches off, commits the files and opens a pull request. */
  openPull(files: Files, options: Partial<PullOptions> = {}): Pull {
    const pull = this.addPull({
      branch: 'feature',
      base: 'main',
      author: 'author',
      title: 'Change',
      body: '',
      ...options,
    });
    this.git.commit(pull.ref, pull.baseSha, files);
    return pull;
  }

  addPull(options: PullOptions): Pull {
    const pull = new Pull(this, this.pulls.length + 1, options);
    this.pulls.push(pull);
    return pull;
  }

  /** Each fault takes one request of that operation, in order. */
  inject(operation: string, ...faults: Fault[]): void {
    this.#faults.set(operation, [...(this.#faults.get(operation) ?? []), ...faults]);
  }

  get unusedFaults(): string[] {
    return [...this.#faults].filter(([, faults]) => faults.length > 0).map(([operation]) => operation);
  }

  allows(scope: Scope, level: 'read' | 'write'): boolean {
    return this.permissions[scope] === 'write' || this.permissions[scope] === level;
  }

  nextId(): number {
    return ++this.#lastId;
  }

  /** A clock that moves a second each time it is read. */
  now(): string {
    return new Date(Date.UTC(2026, 0, 1, 0, 0, ++this.#seconds)).toISOString().replace('.000', '');
  }

  async #answer(request: IncomingMessage): Promise<Reply> {
    const content = await text(request);
    if (request.headers.authorization !== `token ${this.token}`)
      return { status: 401, body: { message: 'Bad credentials' } };
    try {
      const url = new URL(request.url ?? '', this.serverUrl);
      const { operation, writes, proceed } = this.#route(request.method ?? '', url, content && JSON.parse(content));
      this.requests.push({ operation, writes });
      const fault = this.#faults.get(operation)?.shift() ?? this.broken.get(operation);
      return fault ? fault(proceed) : proceed();
    } catch (error) {
      if (error instanceof Refusal) return error.reply;
      this.violations.push(`${request.method} ${request.url}: ${String(error)}`);
      return { status: 400, body: { message: String(error) } };
    }
  }

  #route(method: string, url: URL, body: any) {
    if (method === 'POST' && url.href === this.graphqlUrl) {
      const writes = body.query.startsWith('mutation');
      return { operation: graphqlOperation(body.query), writes, proceed: () => answerGraphql(this, body) };
    }
    const allowed = url.href === `${this.apiUrl}/user` || url.href.startsWith(`${this.apiUrl}/repos/${this.fullName}/`);
    const neighbour = this.neighbours.get(/\/repos\/([^/]+\/[^/]+)/.exec(url.pathname)?.[1] ?? '');
    if (neighbour === null) throw new Refusal(404, 'Not Found');
    if (!allowed && !neighbour) throw new Error('Outside the repository');
    const { id, route, params } = matchRoute(method, url.pathname.replace(/^\/api\/v3/, ''), url.searchParams, body);
    const proceed = () => {
      if (route.needs && !this.allows(...route.needs)) throw new Refusal(403, 'Resource not accessible by integration');
      return route.handle({ github: neighbour ?? this, url, params, body });
    };
    return { operation: id, writes: method !== 'GET', proceed };
  }
}
