import { spawn, type ChildProcess } from 'node:child_process';
import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { closeSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { afterAll, beforeAll } from '@jest/globals';
import { serve } from '../../support/charts.ts';
import { labPath, runTool } from './tools.ts';

const STARTUP_MS = 100_000;

async function freePorts(count: number): Promise<number[]> {
  const servers = await Promise.all(Array.from({ length: count }, () => serve()));
  await Promise.all(servers.map(({ close }) => close()));
  return servers.map(({ url }) => Number(new URL(url).port));
}

/** A real Kubernetes API on loopback. It has no nodes and no controllers, so objects stay as they are written. */
export class Cluster {
  kubeconfig = '';
  /** For a provider block that spells out its connection. */
  connection = { host: '', token: randomUUID(), certificateFile: '' };
  #folder = '';
  readonly #processes = new Map<string, ChildProcess>();

  async start(): Promise<void> {
    this.#folder = mkdtempSync(join(tmpdir(), 'lab-cluster-'));
    const [apiPort, clientPort, peerPort] = await freePorts(3);
    const [client, peer] = [clientPort, peerPort].map((port) => `http://127.0.0.1:${port}`);
    this.connection.host = `https://127.0.0.1:${apiPort}`;
    this.connection.certificateFile = join(this.#folder, 'certificates', 'apiserver.crt');
    this.#writeCredentials();

    this.#launch('etcd', {
      'unsafe-no-fsync': true,
      'listen-client-urls': client,
      'advertise-client-urls': client,
      'listen-peer-urls': peer,
      'initial-advertise-peer-urls': peer,
      'initial-cluster': `default=${peer}`,
    });
    this.#launch('kube-apiserver', {
      'etcd-servers': client,
      'bind-address': '127.0.0.1',
      'advertise-address': '127.0.0.1',
      'secure-port': apiPort,
      'cert-dir': 'certificates',
      'token-auth-file': 'users.csv',
      'authorization-mode': 'RBAC',
      'service-account-issuer': this.connection.host,
      'service-account-key-file': 'signing.pem',
      'service-account-signing-key-file': 'signing.pem',
      'service-cluster-ip-range': '172.20.0.0/16',
      // It would refuse a loopback address as the endpoint of its own Service.
      'endpoint-reconciler-type': 'none',
      // They call services inside the cluster, where nothing runs.
      'disable-admission-plugins': 'MutatingAdmissionWebhook,ValidatingAdmissionWebhook',
    });
    await this.#untilReady();
  }

  async stop(): Promise<void> {
    for (const child of this.#processes.values()) {
      if (child.kill('SIGKILL')) await once(child, 'exit');
    }
    rmSync(this.#folder, { recursive: true, force: true });
  }

  kubectl(args: string[], input?: string): Promise<string> {
    return runTool('kubectl', args, { folder: this.#folder, env: { KUBECONFIG: this.kubeconfig }, input });
  }

  /** Server-side, so that the manager owns the fields. */
  async apply(objects: object[], manager = 'lab'): Promise<void> {
    const list = JSON.stringify({ apiVersion: 'v1', kind: 'List', items: objects });
    await this.kubectl(['apply', '--server-side', `--field-manager=${manager}`, '--filename=-'], list);
  }

  /** The live objects that `kubectl get` finds, by `Kind/name`, without what the server keeps for its own records. */
  async objects(...query: string[]): Promise<Record<string, any>> {
    const found = JSON.parse((await this.kubectl(['get', ...query, '--ignore-not-found', '--output=json'])) || '[]');
    const entries = [found.items ?? found].flat().map(({ status: _status, metadata, ...object }) => {
      const { resourceVersion: _version, generation: _generation, ...kept } = metadata;
      return [`${object.kind}/${metadata.name}`, { ...object, metadata: kept }];
    });
    return Object.fromEntries(entries);
  }

  /** Asks the authoriser, as in `can('system:serviceaccount:NAMESPACE:NAME', 'list', 'nodes')`. */
  async can(user: string, ...request: string[]): Promise<boolean> {
    try {
      return (await this.kubectl(['auth', 'can-i', ...request, `--as=${user}`])).startsWith('yes');
    } catch (error) {
      if (error.stdout?.startsWith('no')) return false;
      throw error;
    }
  }

  #writeCredentials(): void {
    const { host, token, certificateFile } = this.connection;
    const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
    writeFileSync(join(this.#folder, 'signing.pem'), privateKey.export({ type: 'pkcs1', format: 'pem' }));
    writeFileSync(join(this.#folder, 'users.csv'), `${token},tester,1,system:masters\n`);
    const config = {
      apiVersion: 'v1',
      kind: 'Config',
      clusters: [{ name: 'lab', cluster: { server: host, 'certificate-authority': certificateFile } }],
      users: [{ name: 'tester', user: { token } }],
      contexts: [{ name: 'lab', context: { cluster: 'lab', user: 'tester' } }],
      'current-context': 'lab',
    };
    this.kubeconfig = join(this.#folder, 'kubeconfig');
    writeFileSync(this.kubeconfig, JSON.stringify(config), { mode: 0o600 });
  }

  #launch(tool: string, flags: Record<string, string | number | boolean>): void {
    const log = openSync(join(this.#folder, `${tool}.log`), 'w');
    const args = Object.entries(flags).map(([name, value]) => `--${name}=${value}`);
    const child = spawn(labPath('v3', 'bin', tool), args, { cwd: this.#folder, env: {}, stdio: ['ignore', log, log] });
    this.#processes.set(tool, child);
    closeSync(log);
  }

  async #untilReady(): Promise<void> {
    const deadline = Date.now() + STARTUP_MS;
    while (Date.now() < deadline && [...this.#processes.values()].every(isRunning)) {
      try {
        await this.kubectl(['get', '--raw=/readyz']);
        await this.kubectl(['get', 'namespace', 'kube-system', 'default']);
        return;
      } catch {
        await setTimeout(500);
      }
    }
    const ends = [...this.#processes.keys()].map((tool) =>
      readFileSync(join(this.#folder, `${tool}.log`), 'utf8').slice(-2000),
    );
    throw new Error(`The API server did not start.\n${ends.join('\n')}`);
  }
}

const isRunning = ({ exitCode, signalCode }: ChildProcess) => exitCode === null && signalCode === null;

/** One cluster for the tests of a file or a `describe`. */
export function useCluster(): Cluster {
  const cluster = new Cluster();
  beforeAll(() => cluster.start());
  afterAll(() => cluster.stop());
  return cluster;
}
