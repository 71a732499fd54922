import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

export interface Command {
  readonly argv: readonly string[];
  readonly cwd: string;
}

export interface Cost {
  /** User and system time of every thread and child process. */
  readonly cpuSeconds: number;
  /** Of the largest single process. */
  readonly peakMegabytes: number;
}

export interface Run extends Cost {
  readonly output: string;
  readonly complaint: string;
}

/** All that a tool inherits besides PATH and HOME. NODE_EXTRA_CA_CERTS, for one, doubles Node's start-up time. */
const NO_UPDATE_CHECKS = {
  CHECKPOINT_DISABLE: '1',
  AWS_EC2_METADATA_DISABLED: 'true',
  TFLINT_DISABLE_VERSION_CHECK: '1',
  CKV_SKIP_PACKAGE_UPDATE_CHECK: 'true',
  BC_SKIP_MAPPING: 'TRUE',
};

// GNU time knows the peak memory, but rounds times to 10 ms. The second line of `times` has the children's, to 1 ms.
const TIMED = 'command time --quiet --format %M --output "$HOME/memory" "$@"; times > "$HOME/times"';

/** Runs a command once, with no network. `home` is a scratch folder. */
export function measure({ argv, cwd }: Command, home: string): Run {
  const run = spawnSync('unshare', ['--map-root-user', '--net', 'bash', '-c', TIMED, 'bash', ...argv], {
    cwd,
    env: { PATH: process.env.PATH, HOME: home, ...NO_UPDATE_CHECKS },
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  if (run.status !== 0) throw new Error(`Cannot run a command under unshare: ${run.error?.message ?? run.stderr}`);
  const [, ofChildren = ''] = readFileSync(join(home, 'times'), 'utf8').split('\n');
  const times = Array.from(ofChildren.matchAll(/(\d+)m([\d.]+)s/g), ([, m, s]) => Number(m) * 60 + Number(s));
  return {
    cpuSeconds: times.reduce((sum, seconds) => sum + seconds),
    peakMegabytes: Number(readFileSync(join(home, 'memory'), 'utf8')) / 1024,
    output: run.stdout,
    complaint: run.stderr,
  };
}

function median(numbers: readonly number[]): number {
  const sorted = numbers.toSorted((a, b) => a - b);
  const middle = sorted.slice(Math.floor((sorted.length - 1) / 2), Math.floor(sorted.length / 2) + 1);
  return middle.reduce((sum, each) => sum + each, 0) / middle.length;
}

export const medianCost = (runs: readonly Cost[]): Cost => ({
  cpuSeconds: median(runs.map((run) => run.cpuSeconds)),
  peakMegabytes: median(runs.map((run) => run.peakMegabytes)),
});
