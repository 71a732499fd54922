import type { FakeGitHub } from './github.ts';

export interface Reply {
  status: number;
  body?: unknown;
  headers?: Record<string, string>;
}

/** Thrown by a handler to answer with an error. */
export class Refusal extends Error {
  readonly reply: Reply;

  constructor(status: number, message: string, errors?: unknown[]) {
    super(message);
    this.reply = { status, body: { message, errors } };
  }
}

export interface Call {
  github: FakeGitHub;
  url: URL;
  /** From the path, decoded. */
  params: Record<string, string>;
  body: any;
}

export type Scope = 'contents' | 'pull-requests';

export interface Route {
  needs?: readonly [Scope, 'read' | 'write'];
  handle(call: Call): Reply;
}

export function found<Thing>(thing: Thing | undefined): Thing {
  if (thing === undefined) throw new Refusal(404, 'Not Found');
  return thing;
}

export function checkLength(body = ''): void {
  if (body.length > 65_536)
    throw new Refusal(422, 'Validation Failed', ['Body is too long (maximum is 65536 characters)']);
}

export function paged({ github, url }: Call, items: unknown[]): Reply {
  const size = Math.min(Number(url.searchParams.get('per_page') ?? 30), github.limits.pageSize);
  const page = Number(url.searchParams.get('page') ?? 1);
  const next = new URL(url);
  next.searchParams.set('page', String(page + 1));
  const headers = page * size < items.length ? { link: `<${next.href}>; rel="next"` } : undefined;
  return { status: 200, headers, body: items.slice((page - 1) * size, page * size) };
}
