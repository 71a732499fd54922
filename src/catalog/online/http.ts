import { isIP, type LookupFunction } from 'node:net';
import { getProxyForUrl } from 'proxy-from-env';
import { Agent, ProxyAgent, request, type Dispatcher } from 'undici';
import { PRODUCT } from '../../product.ts';
import { getOrCreate } from '../../util/memoize.ts';
import { resolvePublicAddresses, RequestRefusedError, systemResolver, type Resolver } from './address-guard.ts';

const MAX_REDIRECTS = 5;
const REQUEST_TIMEOUT_MS = 30_000;
export const MEBIBYTE = 1024 * 1024;

export class HttpStatusError extends Error {
  readonly status: number;
  /** The WWW-Authenticate header. */
  readonly challenge: string;

  constructor(url: URL, status: number, challenge: string) {
    super(`${url.host} answered ${status}`);
    this.status = status;
    this.challenge = challenge;
  }
}

export interface HttpOptions {
  /** URLs whose origins may be private, because the user named them. */
  readonly trusted: readonly string[];
  /** Ends every request, whatever its own time limit. */
  readonly deadline?: AbortSignal;
  readonly resolve?: Resolver;
}

export interface GetOptions {
  readonly maxBytes: number;
  readonly accept?: string;
  /** Sent to the first URL's origin only. */
  readonly bearer?: string;
}

export interface HttpResponse {
  readonly bytes: Buffer;
  readonly headers: Dispatcher.ResponseData['headers'];
}

/** Anonymous GET requests that cannot be led to a private address, and are capped in size and time. */
export class HttpClient {
  readonly #trusted: ReadonlySet<string>;
  readonly #deadline: AbortSignal | undefined;
  readonly #resolve: Resolver;
  readonly #dispatchers = new Map<string, Dispatcher>();

  constructor({ trusted, deadline, resolve = systemResolver }: HttpOptions) {
    this.#trusted = new Set(trusted.filter((url) => URL.canParse(url)).map((url) => new URL(url).origin));
    this.#deadline = deadline;
    this.#resolve = resolve;
  }

  async get(target: string, options: GetOptions): Promise<HttpResponse> {
    const timeout = AbortSignal.timeout(REQUEST_TIMEOUT_MS);
    const signal = this.#deadline ? AbortSignal.any([timeout, this.#deadline]) : timeout;
    try {
      return await this.#follow(new URL(target), options, signal);
    } catch (error) {
      // Reading `timeout` here also keeps it from being collected while the request runs.
      if (timeout.aborted || signal.aborted) throw new Error('the download took too long', { cause: error });
      throw error;
    }
  }

  async close(): Promise<void> {
    await Promise.all(Array.from(this.#dispatchers.values(), (dispatcher) => dispatcher.destroy()));
  }

  async #follow(
    first: URL,
    { maxBytes, accept = '*/*', bearer }: GetOptions,
    signal: AbortSignal,
  ): Promise<HttpResponse> {
    let url = first;
    for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      if (url.protocol !== 'https:' && (url.protocol !== 'http:' || first.protocol === 'https:')) {
        throw new RequestRefusedError('it leads to an address that is not HTTPS');
      }
      const authorization = bearer && url.origin === first.origin ? `Bearer ${bearer}` : undefined;
      const { statusCode, headers, body } = await request(`${url.origin}${url.pathname}${url.search}`, {
        dispatcher: await this.#dispatcherFor(url),
        headers: { accept, authorization, 'user-agent': PRODUCT },
        signal,
      });
      if (statusCode === 200 || statusCode === 204) return { bytes: await readCapped(body, maxBytes), headers };
      await body.dump();
      if (statusCode < 300 || statusCode > 399 || typeof headers.location !== 'string') {
        throw new HttpStatusError(url, statusCode, String(headers['www-authenticate'] ?? ''));
      }
      url = new URL(headers.location, url);
    }
    throw new RequestRefusedError('it redirects too often');
  }

  async #dispatcherFor(url: URL): Promise<Dispatcher> {
    const trusted = this.#trusted.has(url.origin);
    const proxy = getProxyForUrl(url.href);
    // Node connects to a literal address without a lookup.
    const literal = isIP(url.hostname.replace(/^\[|\]$/g, '')) !== 0;
    if (!trusted && literal) await resolvePublicAddresses(url.hostname, systemResolver);
    if (proxy) {
      // The proxy resolves the name. Behind one, outside names may not resolve here at all.
      if (!trusted) await resolvePublicAddresses(url.hostname, (name) => this.#resolve(name).catch(() => []));
      return getOrCreate(this.#dispatchers, proxy, () => new ProxyAgent(proxy));
    }
    if (trusted) return getOrCreate(this.#dispatchers, 'trusted', () => new Agent());
    return getOrCreate(
      this.#dispatchers,
      'guarded',
      () => new Agent({ connect: { lookup: guardedLookup(this.#resolve) } }),
    );
  }
}

/** The socket connects to the very addresses that were checked, so a name cannot change its answer in between. */
const guardedLookup =
  (resolve: Resolver): LookupFunction =>
  (hostname, options, callback) => {
    resolvePublicAddresses(hostname, resolve).then(
      (addresses) => callback(null, options.all ? addresses : (addresses[0]?.address ?? ''), addresses[0]?.family),
      (error: Error) => callback(error, ''),
    );
  };

async function readCapped(body: AsyncIterable<Buffer>, maxBytes: number): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of body) {
    size += chunk.length;
    if (size > maxBytes) throw new RequestRefusedError(`a download is larger than ${maxBytes / MEBIBYTE} MiB`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
