import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';

export type Major = 2 | 3;

/** Of the Helm and Kubernetes providers. */
export const MAJORS: Major[] = [2, 3];

export function labPath(...names: string[]): string {
  const tools = process.env.LAB_TOOLS;
  if (!tools) throw new Error('LAB_TOOLS is not set. Run this test with `npm run test:lab`.');
  return join(tools, ...names);
}

interface RunOptions {
  /** Its working folder and its home. */
  folder: string;
  env?: Record<string, string>;
  input?: string;
  /** The lab's folder that has the tool. */
  from?: string;
}

/** Runs a tool that sees none of the user's credentials, proxies or kubeconfig. Rejects with all that it printed. */
export async function runTool(
  tool: string,
  args: string[],
  { folder, env, input = '', from = 'v3' }: RunOptions,
): Promise<string> {
  const isolated = { PATH: process.env.PATH, HOME: folder, CHECKPOINT_DISABLE: '1', AWS_EC2_METADATA_DISABLED: 'true' };
  const running = promisify(execFile)(labPath(from, 'bin', tool), args, {
    cwd: folder,
    env: { ...isolated, ...env },
    maxBuffer: 64 * 1024 * 1024,
  });
  running.child.stdin.on('error', () => {}).end(input);
  try {
    return (await running).stdout;
  } catch (error) {
    throw Object.assign(new Error(`${error.message}\n${error.stdout}`), { stdout: error.stdout });
  }
}
