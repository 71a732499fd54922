import type { FakeGitHub } from './github.ts';
import { type Files, hunksOf } from './git.ts';

export interface Comment {
  id: number;
  author: string;
  body: string;
  createdAt: string;
  reactions: string[];
}

export interface Thread {
  id: number;
  author: string;
  body: string;
  commit: string;
  path: string;
  /** In `commit`. */
  first: number;
  last: number;
  spansDeletion: boolean;
  resolvedBy?: string;
}

/** The lines of a comment's suggestion block, read as Markdown reads fences. */
export function suggestionOf({ body }: { body: string }): string[] | undefined {
  let open: { fence: string; language: string; lines: string[] } | undefined;
  for (const line of body.split(/\r\n?|\n/)) {
    const [, fence, language] = /^ {0,3}(`{3,})\s*([^`]*)$/.exec(line) ?? [];
    if (!open) open = fence ? { fence, language, lines: [] } : undefined;
    else if (!fence || language || fence.length < open.fence.length) open.lines.push(line);
    else if (open.language === 'suggestion') return open.lines;
    else open = undefined;
  }
  return undefined;
}

export interface PullOptions {
  branch: string;
  base: string;
  author: string;
  /** The owner of the fork that the branch is in. */
  fork?: string;
  title: string;
  body: string;
  draft?: boolean;
}

/** A pull request, and what people do to it. */
export class Pull {
  readonly github: FakeGitHub;
  readonly number: number;
  readonly branch: string;
  readonly author: string;
  readonly fork?: string;
  base: string;
  title: string;
  body: string;
  draft: boolean;
  readonly comments: Comment[] = [];
  readonly reactions = new Map<number, string>();
  readonly threads: Thread[] = [];
  readonly reviews: { author: string; body: string; pending: boolean }[] = [];
  /** What GitHub reports as `base.sha`: the base's tip when the pull request was last pushed to or retargeted. */
  baseSha: string;
  closed?: { at: string; head: string; merged: boolean };

  constructor(github: FakeGitHub, number: number, options: PullOptions) {
    this.github = github;
    this.number = number;
    ({ branch: this.branch, base: this.base, author: this.author, fork: this.fork } = options);
    ({ title: this.title, body: this.body } = options);
    this.draft = options.draft ?? false;
    this.baseSha = this.baseTip;
  }

  get ref(): string {
    return this.fork ? `refs/forks/${this.fork}/${this.branch}` : `refs/heads/${this.branch}`;
  }

  get head(): string {
    return this.closed?.head ?? (this.github.git.tip(this.ref) as string);
  }

  get baseTip(): string {
    return this.github.tip(this.base) ?? this.baseSha;
  }

  /** GitHub looks at the base again only when the head moves or the pull request is retargeted. */
  synchronize(): void {
    if (!this.closed) this.baseSha = this.baseTip;
  }

  get url(): string {
    return `${this.github.serverUrl}/${this.github.fullName}/pull/${this.number}`;
  }

  files() {
    const { git, limits } = this.github;
    const files = git.diff(git.run('merge-base', this.baseSha, this.head), this.head).slice(0, 3000);
    const shown = (patch = '') => patch.split('\n').length <= limits.patchLines;
    return files.map((file) => (shown(file.patch) ? file : { ...file, patch: undefined }));
  }

  read(path: string): string {
    return this.github.git.read(this.head, path);
  }

  push(files: Files): string {
    this.synchronize();
    return this.github.git.commit(this.ref, this.head, files);
  }

  /** Force-pushes one commit with these files on top of the base. */
  rebase(files: Files): string {
    this.synchronize();
    return this.github.git.commit(this.ref, this.baseSha, files, 'Rebased');
  }

  comment(author: string, body: string): Comment {
    const comment = { id: this.github.nextId(), author, body, createdAt: this.github.now(), reactions: [] };
    this.comments.push(comment);
    return comment;
  }

  close(merged = false): void {
    this.closed = { at: this.github.now(), head: this.head, merged };
  }

  merge({ squash = false } = {}): void {
    const commit = this.github.git.merge(this.baseTip, this.head, { squash });
    this.close(true);
    this.github.git.run('update-ref', `refs/heads/${this.base}`, commit);
  }

  /** Where a thread is in the newest head. Undefined when it is outdated. */
  positionOf({ commit, path, first, last }: Thread): { first: number; last: number } | undefined {
    const changes = commit === this.head ? [] : this.github.git.diff(commit, this.head, 0);
    const change = changes.find((file) => (file.previous_filename ?? file.filename) === path);
    if (change && change.status !== 'modified') return undefined;
    let shift = 0;
    for (const { oldStart, oldCount, count } of hunksOf(change?.patch)) {
      // An insertion has no old lines, and follows `oldStart`.
      const [from, to] = oldCount === 0 ? [oldStart + 1, oldStart] : [oldStart, oldStart + oldCount - 1];
      if (to < first) shift += count - oldCount;
      else if (from <= last) return undefined;
    }
    return { first: first + shift, last: last + shift };
  }

  /** The open threads that show a "Commit suggestion" button. */
  get suggestions(): Thread[] {
    return this.threads.filter((thread) => !thread.resolvedBy && suggestionOf(thread) && this.positionOf(thread));
  }

  /** Commits suggestions as one batch. Throws where GitHub would refuse. */
  commitSuggestions(threads = this.suggestions): void {
    const placed = threads.map((thread) => {
      const position = this.positionOf(thread);
      const lines = suggestionOf(thread);
      if (!position || !lines || thread.spansDeletion) throw new Error(`Cannot be committed: ${thread.body}`);
      return { path: thread.path, ...position, lines };
    });
    const files: Record<string, string> = {};
    const lowest = new Map<string, number>();
    for (const { path, first, last, lines } of placed.toSorted((a, b) => b.first - a.first)) {
      if (last >= (lowest.get(path) ?? Infinity)) throw new Error(`Suggestions overlap in ${path}`);
      lowest.set(path, first);
      const text = files[path] ?? this.read(path);
      files[path] = text
        .split('\n')
        .toSpliced(first - 1, last - first + 1, ...lines)
        .join('\n');
    }
    this.push(files);
  }

  toJSON() {
    const repository = (owner: string) => ({ full_name: `${owner}/${this.github.repo}`, owner: { login: owner } });
    return {
      number: this.number,
      html_url: this.url,
      state: this.closed ? 'closed' : 'open',
      title: this.title,
      draft: this.draft,
      body: this.body || null,
      user: { login: this.author },
      merged: this.closed?.merged ?? false,
      merged_at: this.closed?.merged ? this.closed.at : null,
      closed_at: this.closed?.at ?? null,
      head: { ref: this.branch, sha: this.head, repo: repository(this.fork ?? this.github.owner) },
      base: { ref: this.base, sha: this.baseSha, repo: repository(this.github.owner) },
    };
  }
}
