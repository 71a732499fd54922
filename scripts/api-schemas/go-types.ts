// Reads from the Go source of kubernetes/api what the published OpenAPI documents leave out.
import type { Clone } from '../catalog/git.ts';

/** When a kind was first and last served. The numbers are minors of Kubernetes 1. */
export interface Lifecycle {
  readonly introduced: number;
  readonly removed?: number;
  readonly replacement?: string;
}

export const joinApiVersion = (group: string, version: string): string => (group ? `${group}/${version}` : version);

const listFiles = (clone: Clone, tag: string, pattern: RegExp): string[] =>
  clone.lines('ls-tree', '-r', '--name-only', tag).filter((path) => pattern.test(path));

const readText = async (clone: Clone, name: string): Promise<string> => (await clone.read(name))?.toString() ?? '';

/** The values that enumerated fields allow, by keys such as `io.k8s.api.core.v1.Toleration.effect`. */
export async function readEnumerations(clone: Clone, tag: string): Promise<Map<string, string[]>> {
  const packages = new Map<string, string>();
  for (const path of listFiles(clone, tag, /^\w+\/v\w+\/types\.go$/)) {
    packages.set(path.replace('/types.go', ''), await readText(clone, `${tag}:${path}`));
  }

  function findValues(goPackage: string, type: string): string[] {
    const text = packages.get(goPackage) ?? '';
    if (!new RegExp(`^// \\+enum\\n(?://.*\\n)*type ${type} string`, 'm').test(text)) return [];
    const constants = text.matchAll(new RegExp(`^\\s*(?:const )?\\w+ +(?:${type} += |= ${type}\\()"(.*?)"`, 'gm'));
    return [...new Set(Array.from(constants, ([, value = '']) => value))].toSorted();
  }

  const enumerations = new Map<string, string[]>();
  for (const [goPackage, text] of packages) {
    for (const [, struct, body = ''] of text.matchAll(/^type (\w+) struct \{\n([^]*?)^\}/gm)) {
      for (const [, fromCore, type = '', field] of body.matchAll(
        /^\t\w+ +[*[\]]*((?:core)?v1\.)?([A-Z]\w+) +`json:"(\w+)/gm,
      )) {
        const values = findValues(fromCore ? 'core/v1' : goPackage, type);
        if (values.length > 0) enumerations.set(`io.k8s.api.${goPackage.replace('/', '.')}.${struct}.${field}`, values);
      }
    }
  }
  return enumerations;
}

/** The lifecycle of each kind that is not alpha, by keys such as `batch/v1beta1/CronJob`. */
export async function readLifecycles(clone: Clone, tag: string): Promise<Map<string, Lifecycle>> {
  const lifecycles = new Map<string, Lifecycle>();
  for (const path of listFiles(clone, tag, /^\w+\/v\d+(beta\d+)?\/zz_generated\.prerelease-lifecycle\.go$/)) {
    const [folder, version = ''] = path.split('/');
    const [, group] = /GroupName = "(.*)"/.exec(await readText(clone, `${tag}:${folder}/${version}/register.go`)) ?? [];
    if (group === undefined) continue;
    const text = await readText(clone, `${tag}:${path}`);
    for (const [, kind, introduced] of text.matchAll(/\(in \*(\w+)\) APILifecycleIntroduced.*\s+return 1, (\d+)/g)) {
      const findReturn = (method: string, pattern: string): string[] =>
        new RegExp(`\\(in \\*${kind}\\) APILifecycle${method}.*\\s+return ${pattern}`).exec(text) ?? [];
      const [, removed] = findReturn('Removed', '1, (\\d+)');
      const [, nextGroup = '', nextVersion] = findReturn('Replacement', '.*Group: "(.*?)", Version: "(.*?)"');
      lifecycles.set(`${joinApiVersion(group, version)}/${kind}`, {
        introduced: Number(introduced),
        removed: removed === undefined ? undefined : Number(removed),
        replacement: nextVersion && joinApiVersion(nextGroup, nextVersion),
      });
    }
  }
  return lifecycles;
}
