// Writes catalog/flags/ from the controllers' source at each release. See docs/rules/helm-invalid-flag.md.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { parseArgs } from 'node:util';
import semver from 'semver';
import { flagFactsFile, type FlagFacts, type ProgramFacts } from '../../src/catalog/flags.ts';
import { packagePath } from '../../src/product.ts';
import { Clone } from '../catalog/git.ts';
import { printFacts, toRuns } from '../iam-facts/runs.ts';
import { findKingpinFlags, findPflagFlags, resolveStrings, stripComments } from './go-flags.ts';

interface ProgramSource {
  readonly repository: string;
  readonly tagPrefix: string;
  readonly oldest: string;
  /** The files that may define flags at a tag. Those that do not exist there are skipped. */
  readonly listFiles: (clone: Clone, tag: string) => string[];
  readonly findFlags: (text: string) => FlagFacts[];
}

const withNames = (flags: FlagFacts[], name: string, names: string[] | undefined): FlagFacts[] =>
  flags.map((flag) => (flag.name === name && names?.length ? { ...flag, names } : flag));

const SOURCES: Readonly<Record<string, ProgramSource>> = {
  'aws-load-balancer-controller': {
    repository: 'kubernetes-sigs/aws-load-balancer-controller',
    tagPrefix: 'v',
    oldest: '2.0.0',
    listFiles: (clone, tag) =>
      clone
        .lines('grep', '-l', 'spf13/pflag', tag, '--', 'main.go', 'pkg/*.go', ':!*_test.go')
        .map((line) => line.slice(tag.length + 1)),
    findFlags(text) {
      const gates = [...text.matchAll(/\bFeature += "(\w+)"/g)].flatMap(([, gate]) => gate ?? []);
      return withNames(findPflagFlags(text), 'feature-gates', gates);
    },
  },
  'cluster-autoscaler': {
    repository: 'kubernetes/autoscaler',
    tagPrefix: 'cluster-autoscaler-',
    oldest: '1.20.0',
    // Before 1.26, the simulator defines the flags that say which pods keep a node.
    listFiles: () =>
      ['main.go', 'simulator/cluster.go', 'config/flags/flags.go', 'config/const.go', 'expander/expander.go'].map(
        (file) => `cluster-autoscaler/${file}`,
      ),
    findFlags(text) {
      // `AvailableExpanders` is only for the help text and omits some, so take every expander's name.
      const constants = [...text.matchAll(/\b(\w+ExpanderName) += "/g)].flatMap(([, name]) => name ?? []);
      return withNames(findPflagFlags(text), 'expander', resolveStrings(constants, text));
    },
  },
  'external-dns': {
    repository: 'kubernetes-sigs/external-dns',
    tagPrefix: 'v',
    oldest: '0.9.0',
    listFiles: (clone, tag) =>
      clone
        .lines('ls-tree', '--name-only', tag, 'pkg/apis/externaldns/')
        .filter((file) => file.endsWith('.go') && !/_test|binder/.test(file)),
    findFlags: findKingpinFlags,
  },
  'metrics-server': {
    repository: 'kubernetes-sigs/metrics-server',
    tagPrefix: 'v',
    oldest: '0.6.1',
    // Most of its flags come from Kubernetes' libraries, and only the generated help text lists those.
    listFiles: () => [
      'docs/command-line-flags.txt',
      'cmd/metrics-server/app/options/options.go',
      'cmd/metrics-server/app/options/kubelet_client.go',
    ],
    findFlags: (text) => [
      ...findPflagFlags(text),
      ...[...text.matchAll(/^ +(?:-\w, )?--([\w-]+)/gm)].map(([, name = '']) => ({ name: name.replaceAll('_', '-') })),
    ],
  },
};

/** Fewer flags than this means that they have moved to a file which we do not read. */
const MIN_FLAGS = 15;

async function deriveProgram(clones: string, source: ProgramSource): Promise<ProgramFacts> {
  const clone = Clone.in(clones, source.repository);
  const versions = clone
    .lines('tag', '--list', `${source.tagPrefix}*`)
    .map((tag) => tag.slice(source.tagPrefix.length))
    .filter((version) => /^\d+\.\d+\.\d+$/.test(version) && semver.gte(version, source.oldest))
    .toSorted(semver.compare);
  const byVersion: FlagFacts[][] = [];
  for (const version of versions) {
    const tag = `${source.tagPrefix}${version}`;
    const texts: string[] = [];
    for (const file of source.listFiles(clone, tag)) {
      const text = (await clone.read(`${tag}:${file}`))?.toString() ?? '';
      texts.push(file.endsWith('.go') ? stripComments(text) : text);
    }
    const flags = new Map(source.findFlags(texts.join('\n')).map((flag) => [flag.name, flag]));
    if (flags.size < MIN_FLAGS) throw new Error(`${source.repository} has only ${flags.size} flags at ${tag}.`);
    byVersion.push([...flags.values()]);
  }
  clone.close();
  return { versions, flags: toRuns(byVersion) };
}

const { clones } = parseArgs({ options: { clones: { type: 'string' } } }).values;
if (!clones) throw new Error('Give --clones FOLDER.');
for (const [addon, source] of Object.entries(SOURCES)) {
  const path = packagePath(flagFactsFile(addon));
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, `${printFacts(await deriveProgram(clones, source))}\n`);
  console.error(`Wrote ${flagFactsFile(addon)}`);
}
