import { PRODUCT } from '../product.ts';
import { listOwnComments } from './api/comments.ts';
import type { Job } from './job.ts';

const COMMANDS = ['fix', 'import coredns'] as const;

export type CommentCommand = (typeof COMMANDS)[number];

export const COMMAND_USAGE = `The commands are ${COMMANDS.map((command) => `\`/${PRODUCT} ${command}\``).join(' and ')}.`;

/** What people with write access have asked for on a pull request. */
export interface RequestedCommands {
  readonly commands: ReadonlySet<CommentCommand>;
  /** The time of the latest command. */
  readonly at?: string;
}

/** Only a comment's first line counts, so that quoting a command does not run it. */
export function parseCommand(comment: string): CommentCommand | 'unknown' | undefined {
  const [first, ...words] = comment.trim().split('\n', 1).join('').trim().toLowerCase().split(/\s+/);
  if (first !== `/${PRODUCT}`) return undefined;
  return COMMANDS.find((command) => command === words.join(' ')) ?? 'unknown';
}

const keyPrefix = (command: CommentCommand | 'unknown'): string => `asked-${command.replace(' ', '-')}-`;

/** The marker in the Action's reply records that a command was given by somebody with write access. */
export const replyMarkerKey = (command: CommentCommand | 'unknown', commentId: number): string =>
  `${keyPrefix(command)}${commentId}`;

export async function readRequestedCommands(job: Job, number: number): Promise<RequestedCommands> {
  const commands = new Set<CommentCommand>();
  let at: string | undefined;
  for (const { key, createdAt } of await listOwnComments(job, number)) {
    const command = COMMANDS.find((candidate) => key.startsWith(keyPrefix(candidate)));
    if (!command) continue;
    commands.add(command);
    at = createdAt;
  }
  return { commands, at };
}
