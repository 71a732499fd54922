import { PRODUCT } from '../product.ts';
import { code, formatList } from '../text/prose.ts';
import { listOwnComments } from './api/comments.ts';
import type { Job } from './job.ts';

const COMMANDS = ['fix', 'import coredns'] as const;

export type FixCommand = (typeof COMMANDS)[number];

export type CommentCommand = FixCommand | `upgrade ${string}`;

export const COMMAND_USAGE = `The commands are ${formatList([...COMMANDS, 'upgrade VERSION'].map((command) => code(`/${PRODUCT} ${command}`)))}.`;

export interface RequestedUpgrade {
  readonly to: string;
  /** The time of the command. */
  readonly at: string;
}

/** What people with write access have asked for on a pull request. */
export interface RequestedCommands {
  readonly commands: ReadonlySet<FixCommand>;
  /** The time of the latest of those. */
  readonly at?: string;
  /** The latest upgrade command, which replaces any before it. */
  readonly upgrade?: RequestedUpgrade;
}

/** Only a comment's first line counts, so that quoting a command does not run it. */
export function parseCommand(comment: string): CommentCommand | 'unknown' | undefined {
  const [first, ...words] = comment.trim().split('\n', 1).join('').trim().toLowerCase().split(/\s+/);
  if (first !== `/${PRODUCT}`) return undefined;
  const version = /^upgrade v?(\d{1,3}\.\d{1,3})$/.exec(words.join(' '))?.[1];
  if (version) return `upgrade ${version}`;
  return COMMANDS.find((command) => command === words.join(' ')) ?? 'unknown';
}

const keyPrefix = (command: CommentCommand | 'unknown'): string => `asked-${command.replace(' ', '-')}-`;

/** The marker in the Action's reply records that a command was given by somebody with write access. */
export const replyMarkerKey = (command: CommentCommand | 'unknown', commentId: number): string =>
  `${keyPrefix(command)}${commentId}`;

export async function readRequestedCommands(job: Job, number: number): Promise<RequestedCommands> {
  const commands = new Set<FixCommand>();
  let at: string | undefined;
  let upgrade: RequestedUpgrade | undefined;
  for (const { key, createdAt } of await listOwnComments(job, number)) {
    const to = /^asked-upgrade-([\d.]+)-/.exec(key)?.[1];
    if (to) upgrade = { to, at: createdAt };
    const command = COMMANDS.find((candidate) => key.startsWith(keyPrefix(candidate)));
    if (!command) continue;
    commands.add(command);
    at = createdAt;
  }
  return { commands, at, upgrade };
}
