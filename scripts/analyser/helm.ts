import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { devNull, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { parse, stringify } from 'yaml';
import { isMap, memberOf } from '../../src/helm/chart/plain.ts';
import type { ChartFiles } from '../../src/helm/chart/types.ts';
import type { Plain } from '../../src/value/value.ts';

export const RELEASE = 'probe';
export const NAMESPACE = 'probing';

export type Setting = readonly [path: readonly string[], value: Plain];

function withSetting(values: Plain | undefined, [[key, ...rest], value]: Setting): Plain {
  if (key === undefined) return value;
  return { ...(isMap(values) && values), [key]: withSetting(memberOf(values, key), [rest, value]) };
}

export const valuesOf = (settings: readonly Setting[]): Plain => settings.reduce<Plain>(withSetting, {});

/** A chart on disk for `helm template`, without its schema, which would refuse the probes, and its subcharts. */
export class HelmChart {
  private readonly folder = mkdtempSync(join(tmpdir(), 'check-analyser-'));

  constructor(files: ChartFiles) {
    for (const [path, bytes] of files) {
      const leftOut = /^(?:charts\/|crds\/|requirements\.|Chart\.lock$|values\.schema\.json$)/.test(path);
      if (leftOut || path.split('/').includes('..')) continue;
      mkdirSync(dirname(join(this.folder, path)), { recursive: true });
      writeFileSync(join(this.folder, path), path === 'Chart.yaml' ? bareManifest(bytes) : bytes);
    }
  }

  /** Undefined when Helm refuses. */
  render(settings: readonly Setting[]): string | undefined {
    const args = ['template', RELEASE, this.folder, '--namespace', NAMESPACE, '--skip-tests', '--values', '-'];
    const { error, status, stdout } = spawnSync('helm', args, {
      input: JSON.stringify(valuesOf(settings)),
      env: { ...process.env, KUBECONFIG: devNull },
      encoding: 'utf8',
      maxBuffer: 2 ** 28,
    });
    if (error) throw error;
    return status === 0 ? stdout : undefined;
  }

  remove(): void {
    rmSync(this.folder, { recursive: true });
  }
}

function bareManifest(bytes: Uint8Array): string {
  const { name, version, appVersion } = parse(Buffer.from(bytes).toString(), { schema: 'failsafe', uniqueKeys: false });
  return stringify({ apiVersion: 'v2', name, version, appVersion });
}
