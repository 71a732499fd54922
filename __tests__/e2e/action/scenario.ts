import { afterEach, jest } from '@jest/globals';
import { issueComment, pullRequest } from '../../support/fake-github/events.ts';
import type { Files } from '../../support/fake-github/git.ts';
import { FakeGitHub } from '../../support/fake-github/github.ts';
import type { Pull, PullOptions } from '../../support/fake-github/pull.ts';
import { runAction, type Step } from '../../support/fake-github/runner.ts';

// A test starts the Action up to five times, and git many more.
jest.setTimeout(300_000);

const started: FakeGitHub[] = [];

afterEach(() => started.splice(0).forEach((github) => github.stop()));

export async function repository(files: Files = {}): Promise<FakeGitHub> {
  const github = await FakeGitHub.start({ 'README.md': '# Infrastructure\n', ...files });
  started.push(github);
  return github;
}

/** A pull request with `changes`, in a new repository whose `main` holds `base`. */
export async function opened(changes: Files, base: Files = {}, options: Partial<PullOptions> = {}) {
  const github = await repository(base);
  return { github, pull: github.openPull(changes, options) };
}

/** A run on `pull_request`. */
export const review = (pull: Pull, inputs?: Record<string, string>, step?: Step) =>
  runAction(pullRequest(pull), inputs, step);

/** Comments on the pull request, and runs on `issue_comment`. */
export async function say(pull: Pull, body: string, author = 'maintainer') {
  const comment = pull.comment(author, body);
  const run = await runAction(issueComment(pull, comment));
  const answer = pull.comments.find((other) => other.body.split('\n')[0].endsWith(`-${comment.id} -->`));
  return { comment, run, answer: answer?.body };
}

export const summariesOf = (pull: Pull, name = 'default') =>
  pull.comments
    .filter(({ author }) => author === pull.github.login)
    .filter(({ body }) => body.startsWith(`<!-- eks-addon-doctor:v1 ${name} summary -->\n`))
    .map(({ body }) => body);

export function summaryOf(pull: Pull, name?: string): string {
  const summaries = summariesOf(pull, name);
  if (summaries.length !== 1) throw new Error(`Expected one summary comment, found ${summaries.length}`);
  return summaries[0];
}

export const set = (name: string, value: string) => `
  set {
    name  = "${name}"
    value = "${value}"
  }
`;

export const PROVIDER = `
terraform {
  required_providers {
    helm = { source = "hashicorp/helm", version = "~> 2.17" }
  }
}
`;

/**
 * A release of the load balancer controller. Its version is on line 5, and the name of its first `set` on line 13.
 * The one with the default label brings its module's provider requirement.
 */
export const release = (body = '', { version = '1.5.5', label = 'lbc' } = {}) => `resource "helm_release" "${label}" {
  name       = "${label}"
  repository = "https://aws.github.io/eks-charts"
  chart      = "aws-load-balancer-controller"
  version    = "${version}"
${set('clusterName', 'production')}${body}}
${label === 'lbc' ? PROVIDER : ''}`;

export const withValues = (yaml: string) => release(`\n  values = [<<-YAML\n${yaml}  YAML\n  ]\n`);

export const CONFIG = '.eks-addon-doctor.yml';
/** For a module that holds several releases of the chart. */
export const DUPLICATES_ALLOWED = { [CONFIG]: 'rules:\n  duplicate-install: off\n' };

export const CLEAN = release(set('nodeSelector.pool', 'system'));
/** One error, whose fix gives CLEAN. */
export const FAULTY = release(set('controller.nodeSelector.pool', 'system'));
/** Two errors, whose fixes give CLEAN. */
export const TWICE_FAULTY = release(set('controller.nodeSelector.pool', 'system'), { version: 'v2.5.4' });

export const filler = (lines: number) => Array.from({ length: lines }, (_, index) => `# note ${index}\n`).join('');

export const many = <Item>(count: number, make: (index: number) => Item): Item[] =>
  Array.from({ length: count }, (_, index) => make(index));
