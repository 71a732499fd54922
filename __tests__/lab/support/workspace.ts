import { mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { afterAll } from '@jest/globals';
import { fixAll } from '../../../src/engine/fixes.ts';
import { requestFor } from '../../support/scan.ts';
import type { Cluster } from './cluster.ts';
import { labPath, runTool, type Major } from './tools.ts';

type Files = Record<string, string>;

interface WorkspaceOptions {
  /** What the Helm and Kubernetes providers reach when no block configures them. */
  cluster?: Cluster;
  major: Major;
  /** Add the AWS provider, which the lab has only beside version 3 of the others. */
  aws?: boolean;
  tool?: 'terraform' | 'tofu';
}

const scratch = mkdtempSync(join(tmpdir(), 'lab-workspaces-'));
afterAll(() => rmSync(scratch, { recursive: true }));

/** A root module on disk with a state of its own. Providers come from the lab's folders, never from the network. */
export class Workspace {
  readonly #home = mkdtempSync(join(scratch, 'workspace-'));
  readonly #options: WorkspaceOptions;
  #written: string[] = [];

  constructor(options: WorkspaceOptions) {
    this.#options = options;
    // OpenTofu looks for the same providers under another host's name, and neither tool follows a link to a folder.
    this.#linkProviders(options.major, 'terraform-provider-');
    if (options.aws && options.major === 2) this.#linkProviders(3, 'terraform-provider-aws');
  }

  #linkProviders(major: Major, prefix: string): void {
    const installed = labPath(`v${major}`, 'plugins', 'registry.terraform.io');
    const host = this.#options.tool === 'tofu' ? 'registry.opentofu.org' : 'registry.terraform.io';
    for (const path of readdirSync(installed, { recursive: true, encoding: 'utf8' })) {
      if (!basename(path).startsWith(prefix)) continue;
      const link = join(this.#home, 'plugins', host, path);
      mkdirSync(dirname(link), { recursive: true });
      symlinkSync(join(installed, path), link);
    }
  }

  /** Puts these files in place of the earlier ones, keeps the state, and runs `init`. */
  async write(files: Files): Promise<this> {
    for (const path of this.#written) rmSync(join(this.#home, path));
    this.#written = Object.keys(files);
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(this.#home, path)), { recursive: true });
      writeFileSync(join(this.#home, path), text);
    }
    await this.run('init', '-plugin-dir=plugins');
    return this;
  }

  /** Rejects with what the tool printed. */
  run(command: string, ...args: string[]): Promise<string> {
    const { cluster, tool = 'terraform' } = this.#options;
    const env = { TF_INPUT: '0', TF_IN_AUTOMATION: '1', ...(cluster && { KUBE_CONFIG_PATH: cluster.kubeconfig }) };
    return runTool(tool, [command, '-no-color', ...args], { folder: this.#home, env });
  }

  apply(): Promise<string> {
    return this.run('apply', '-auto-approve');
  }

  /** What an apply would do, as `ACTION ADDRESS`. After an apply it must be empty. */
  async plan(): Promise<string[]> {
    const lines = (await this.run('plan', '-json')).trim().split('\n');
    const changes = lines.map((line) => JSON.parse(line)).filter(({ type }) => type === 'planned_change');
    return changes.map(({ change }) => `${change.action} ${change.resource.addr}`).toSorted();
  }
}

export const workspace = (files: Files, options: WorkspaceOptions) => new Workspace(options).write(files);

/** The files as `scan --fix` leaves them. The options are those of `requestFor`. Throws if nothing is fixed. */
export async function fixed(files: Files, options?: object): Promise<Files> {
  const outcome = await fixAll(requestFor(files, options));
  if (outcome.files.size === 0) throw new Error('No fix was offered.');
  return { ...files, ...Object.fromEntries(outcome.files) };
}
