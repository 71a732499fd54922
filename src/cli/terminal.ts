import colours from 'picocolors';
import type { TerminalStyle } from '../report/pretty.ts';

export interface Stream {
  readonly isTTY?: boolean;
  readonly columns?: number;
  write(text: string): unknown;
}

/** What a command knows of the process that runs it. */
export interface Terminal {
  readonly cwd: string;
  readonly env: Readonly<Record<string, string | undefined>>;
  readonly stdout: Stream;
  readonly stderr: Stream;
}

const MAX_WIDTH = 110;
const MIN_WIDTH = 40;
const PROGRESS_DELAY_MS = 500;
const REDRAW_MS = 100;
const CLEAR_LINE = '\r\x1B[K';

export function detectTerminalStyle({ env, stdout }: Terminal): TerminalStyle {
  const byDefault = Boolean(stdout.isTTY) && !env.NO_COLOR && env.TERM !== 'dumb';
  const coloured = env.FORCE_COLOR ? !['0', 'false'].includes(env.FORCE_COLOR) : byDefault;
  // Piped text is not wrapped, so that grep finds a whole sentence.
  const width = stdout.isTTY ? Math.max(Math.min(stdout.columns || MAX_WIDTH, MAX_WIDTH), MIN_WIDTH) : Infinity;
  return { colours: colours.createColors(coloured), width };
}

export interface Progress {
  readonly update: (done: number, total: number) => void;
  readonly clear: () => void;
}

/** A line on standard error that appears once a scan has taken a while, and only on a terminal. */
export function createProgressLine({ env, stderr }: Terminal, now = Date.now): Progress {
  let due = stderr.isTTY && env.TERM !== 'dumb' ? now() + PROGRESS_DELAY_MS : Infinity;
  let drawn = false;
  return {
    update(done, total) {
      if (now() < due) return;
      due = now() + REDRAW_MS;
      drawn = true;
      stderr.write(`${CLEAR_LINE}Scanning: ${done} of ${total}`);
    },
    clear() {
      if (drawn) stderr.write(CLEAR_LINE);
      drawn = false;
    },
  };
}
