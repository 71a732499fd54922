import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { parse } from 'yaml';
import type { WorkflowEvent } from './events.ts';

const action = parse(readFileSync('action.yml', 'utf8'));
const bundle = resolve(action.runs.main.replace('dist', process.env.BUNDLE_DIR ?? 'dist'));
const skipWaits = resolve('__tests__/support/fake-github/skip-waits.cjs');

export interface Step {
  /** A checkout step ran before. */
  checkout?: boolean;
  env?: Record<string, string>;
  /** Another Node, and another copy of the Action's repository. */
  node?: string;
  actionFolder?: string;
}

/** Runs the built Action as the runner does. Throws if it sent anything that GitHub would not understand. */
export async function runAction(event: WorkflowEvent, inputs: Record<string, string> = {}, step: Step = {}) {
  const { github } = event;
  const temp = mkdtempSync(join(github.folder, 'job-'));
  const workspace = join(temp, 'workspace');
  mkdirSync(workspace);
  if (step.checkout) github.git.checkOut(event.sha, workspace);
  const file = (name: string, content = '') => {
    writeFileSync(join(temp, name), content);
    return join(temp, name);
  };

  const undeclared = Object.keys(inputs).find((name) => !Object.hasOwn(action.inputs, name));
  if (undeclared) throw new Error(`action.yml has no input ${undeclared}`);
  const given = Object.entries<any>(action.inputs).map(([name, input]) => [
    `INPUT_${name.toUpperCase()}`,
    inputs[name] ?? input.default?.replace('${{ github.token }}', github.token) ?? '',
  ]);
  const env = {
    ...Object.fromEntries(given),
    GITHUB_ACTIONS: 'true',
    GITHUB_REPOSITORY: github.fullName,
    GITHUB_SERVER_URL: github.serverUrl,
    GITHUB_API_URL: github.apiUrl,
    GITHUB_GRAPHQL_URL: github.graphqlUrl,
    GITHUB_EVENT_NAME: event.name,
    GITHUB_EVENT_PATH: file('event.json', JSON.stringify(event.payload)),
    GITHUB_REF: event.ref,
    GITHUB_SHA: event.sha,
    GITHUB_RUN_ID: '1',
    GITHUB_WORKSPACE: workspace,
    GITHUB_OUTPUT: file('output'),
    GITHUB_STEP_SUMMARY: file('summary'),
    RUNNER_TEMP: temp,
    WAITS_FILE: file('waits'),
    ...step.env,
  };

  const earlier = github.requests.length;
  const main = step.actionFolder ? join(step.actionFolder, action.runs.main) : bundle;
  // V8 would spend half of the run on optimising hcl2json's WebAssembly.
  const flags = ['--liftoff-only', '--require', skipWaits];
  const child = spawn(step.node ?? process.execPath, [...flags, main], { cwd: workspace, env });
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  const log = stdout + stderr;
  const problems = [...github.violations, ...github.unusedFaults.map((operation) => `${operation} was never called`)];
  if (stderr || log.includes('which is a bug')) problems.push('The Action crashed');
  if (problems.length > 0) throw new Error(`${problems.join('\n')}\n${log}`);

  const outputs = outputsIn(readFileSync(env.GITHUB_OUTPUT, 'utf8'));
  const requests = github.requests.slice(earlier);
  return {
    status: status as number,
    log,
    outputs,
    workspace,
    commands: commandsIn(log),
    summary: readFileSync(join(temp, 'summary'), 'utf8'),
    report: outputs['report-file'] && JSON.parse(readFileSync(outputs['report-file'], 'utf8')),
    requests: requests.map(({ operation }) => operation),
    writes: requests.filter(({ writes }) => writes).map(({ operation }) => operation),
    /** In milliseconds. */
    waits: readFileSync(env.WAITS_FILE, 'utf8').split('\n').filter(Boolean).map(Number),
  };
}

function outputsIn(file: string): Record<string, string> {
  const entries = [...file.matchAll(/^(.+)<<(.+)\n([^]*?)\n\2$/gm)].map(([, name, , value]) => [name, value]);
  const undeclared = entries.find(([name]) => !Object.hasOwn(action.outputs, name));
  if (undeclared) throw new Error(`action.yml has no output ${undeclared[0]}`);
  return Object.fromEntries(entries);
}

/** The lines that the runner would obey: `::name` at the start, or else `##[name]` anywhere. */
function commandsIn(log: string) {
  return log.split(/\r\n?|\n/).flatMap((line) => {
    const [, name, properties = '', message = ''] =
      /^\s*::([\w-]+)(.*?)::(.*)/.exec(line) ?? /##\[([\w-]+)/.exec(line) ?? [];
    return name ? [{ name, file: /\bfile=([^,]*)/.exec(properties)?.[1], properties, message }] : [];
  });
}
