import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { devNull, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { parse, stringify } from 'yaml';
import { readChartManifest, readChartSource } from '../../src/helm/chart/source.ts';
import type { ChartFiles } from '../../src/helm/chart/types.ts';
import { isMap, getProperty } from '../../src/value/plain.ts';
import type { Plain } from '../../src/value/value.ts';

export const RELEASE = 'probe';
export const NAMESPACE = 'probing';

export const KUBERNETES_MINOR = '1.33';

export type Setting = readonly [path: readonly string[], value: Plain];

function withSetting(values: Plain | undefined, [[key, ...rest], value]: Setting): Plain {
  if (key === undefined) return value;
  return { ...(isMap(values) && values), [key]: withSetting(getProperty(values, key), [rest, value]) };
}

export const valuesOf = (settings: readonly Setting[]): Plain => settings.reduce<Plain>(withSetting, {});

/** A chart on disk for `helm template`, with empty subcharts (but for libraries) and without its schema, which would refuse the probes. */
export class HelmChart {
  private readonly folder = mkdtempSync(join(tmpdir(), 'check-analyser-'));

  constructor(files: ChartFiles) {
    for (const [path, bytes] of files) {
      const leftOut =
        /^(?:charts\/(?!(?:common|library)\/templates\/)|requirements\.|Chart\.lock$|values\.schema\.json$)/.test(path);
      if (leftOut || path.split('/').includes('..')) continue;
      this.write(
        path.replace(/^charts\/\w+\/templates\//, 'templates/library/'),
        path === 'Chart.yaml' ? bareManifest(bytes) : bytes,
      );
    }
    this.write('templates/_absent.tpl', absentHelpers(files));
    for (const [at, name] of readChartSource(files, readChartManifest(files), '').subcharts.entries()) {
      this.write(`charts/${at}/Chart.yaml`, stringify({ apiVersion: 'v2', name, version: '1.0.0' }));
    }
  }

  private write(path: string, content: string | Uint8Array): void {
    mkdirSync(dirname(join(this.folder, path)), { recursive: true });
    writeFileSync(join(this.folder, path), content);
  }

  /** Undefined when Helm refuses. */
  render(settings: readonly Setting[], flags = ['--skip-tests']): string | undefined {
    const args = [
      'template',
      RELEASE,
      this.folder,
      '--namespace',
      NAMESPACE,
      ...flags,
      '--kube-version',
      `${KUBERNETES_MINOR}.0`,
      '--values',
      '-',
    ];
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

/** Stand-ins for the subcharts' helpers that the chart's own templates call. */
function absentHelpers(files: ChartFiles): string {
  const own = [...files].filter(([path]) => /^(?:charts\/(?:common|library)\/)?templates\//.test(path));
  const text = own.map(([, bytes]) => Buffer.from(bytes).toString()).join('\n');
  const namesAfter = (pattern: RegExp): Set<string | undefined> =>
    new Set(Array.from(text.matchAll(pattern), ([, name]) => name));
  const defined = namesAfter(/\bdefine\s+"([\w.-]+)"/g);
  const absent = [...namesAfter(/\b(?:include|template)\s+"([\w.-]+)"/g)].filter((name) => !defined.has(name));
  return absent.map((name) => `{{ define "${name}" }}absent{{ end }}`).join('');
}

function bareManifest(bytes: Uint8Array): string {
  const { name, version, appVersion } = parse(Buffer.from(bytes).toString(), { schema: 'failsafe', uniqueKeys: false });
  return stringify({ apiVersion: 'v2', name, version, appVersion });
}
