// Compares what the adapters say of the known modules with what their real source evaluates to. See docs/dev/adding-a-module.md.
//
// Each root is modelled twice: as in a scan, and with the known modules mounted from clones. A fact counts only where both
// models know it, or where one has a part that the other lacks.
import { parseArgs } from 'node:util';
import semver from 'semver';
import { openCatalog } from '../../src/catalog/catalog.ts';
import { readSources } from '../../src/engine/sources.ts';
import type { Presence } from '../../src/model/declaration.ts';
import { STS_AUDIENCE } from '../../src/model/identity.ts';
import type { Install } from '../../src/model/install.ts';
import type { Model } from '../../src/model/model.ts';
import { allowsVersion } from '../../src/modules/address.ts';
import { openCommit } from '../../src/modules/local-git.ts';
import { readGitLine } from '../../src/snapshot/git.ts';
import { createMount, type ModuleResolver } from '../../src/snapshot/mounts.ts';
import { moduleRepositoryName } from '../../src/sources/terraform/modules/packages.ts';
import { loadPackage } from '../../src/sources/terraform/modules/facts.ts';
import { parseKnownModuleSource } from '../../src/sources/terraform/modules/source.ts';
import { memoize } from '../../src/util/memoize.ts';
import { textOf } from '../../src/value/access.ts';
import type { Value } from '../../src/value/value.ts';
import { walkValue } from '../../src/value/walk.ts';
import { openWorkspace } from '../../src/workspace/workspace.ts';
import { findGitDirectory } from '../replay/clones.ts';

/** By part, then by property. Undefined is unknown. */
type Facts = Map<string, Record<string, string | undefined>>;

const { values: options, positionals: folders } = parseArgs({
  options: { clones: { type: 'string', default: '.cache/modules' } },
  allowPositionals: true,
});

const mountRelease = memoize((release: string) => {
  const [name = '', version = ''] = release.split('@');
  const clone = findGitDirectory(options.clones, moduleRepositoryName(name));
  const tag = clone && readGitLine(clone, ['tag', '--list', version, `v${version}`])?.split('\n')[0];
  return tag && createMount(release, openCommit(clone, tag));
});

const fromClones: ModuleResolver = {
  mayResolve: (source) => parseKnownModuleSource(source) !== undefined,
  resolve({ source, version: constraint }): ReturnType<ModuleResolver['resolve']> {
    const known = parseKnownModuleSource(source);
    if (!known) return {};
    const wanted = known.git ? (semver.clean(known.git.ref ?? '') ?? undefined) : (constraint ?? undefined);
    const version = loadPackage(known.package).versions.findLast((each) => allowsVersion(wanted, each));
    const mount = version && mountRelease(`${known.package}@${version}`);
    return mount ? { mount, subdirectory: known.subdirectory, isPinned: true } : {};
  },
};

const exists = ({ conditional }: Presence): string | undefined => (conditional ? undefined : 'yes');
const listTexts = (values: readonly (Value | undefined)[]): string | undefined => {
  const texts = values.map(textOf);
  return texts.includes(undefined) ? undefined : [...new Set(texts)].map(String).toSorted().join();
};

function describeInstall(install: Install, model: Model): Record<string, string | undefined> {
  const leaves = [...walkValue(install.values.effective, [])].filter(({ value }) => value.kind !== 'map');
  const subjects = leaves
    .flatMap(({ value }) => model.identities.findRole(value)?.trust.statements ?? [])
    .flatMap(({ conditions }) => conditions.flatMap(({ values }) => values))
    // The adapters leave out the condition on the audience, which these modules always get right.
    .filter((value) => textOf(value) !== STS_AUDIENCE);
  const isComplete = install.values.gaps.length === 0;
  return {
    exists: exists(install),
    name: install.name,
    version: textOf(install.version),
    keys: isComplete ? [...new Set(leaves.map(({ path }) => path.join('.')))].toSorted().join() : undefined,
    trusts: subjects.length > 0 ? listTexts(subjects) : undefined,
    ...Object.fromEntries(leaves.map(({ path, value }) => [`values.${path.join('.')}`, textOf(value)])),
    ...(install.kind === 'helm' && {
      repository: textOf(install.repository),
      namespace: textOf(install.namespace),
      releaseName: textOf(install.releaseName),
      wait: textOf(install.options.wait),
      createNamespace: textOf(install.options.createNamespace),
    }),
  };
}

function listFacts(model: Model): Facts {
  const facts: Facts = new Map(model.installs.map((install) => [install.address, describeInstall(install, model)]));
  for (const association of model.identities.associations()) {
    const account = listTexts([association.namespace, association.serviceAccount]);
    if (account) facts.set(`association of ${account}`, { exists: exists(association) });
  }
  for (const cluster of model.clusters()) {
    const { definition } = cluster;
    if (!definition) continue;
    const { nodeGroups, fargateProfiles } = cluster.compute();
    const selectors = fargateProfiles.flatMap((profile) => profile.selectors.items);
    const isCertain = [...nodeGroups, ...fargateProfiles].every(exists);
    facts.set(`cluster ${definition.address.replace(/\.aws_eks_cluster\..*/, '')}`, {
      exists: exists(definition),
      version: textOf(definition.version),
      autoMode: textOf(definition.autoMode),
      bootstrapsAddons: textOf(definition.bootstrapsAddons),
      ...(isCertain && {
        managedGroups: String(nodeGroups.filter(({ kind }) => kind === 'managed').length),
        taints: listTexts(
          nodeGroups.flatMap(({ kind, taints }) => (kind === 'managed' ? taints.items : [])).map(({ key }) => key),
        ),
        hopLimits: listTexts(
          nodeGroups.filter(({ kind }) => kind === 'managed').map(({ metadata }) => metadata.hopLimit),
        ),
        fargateNamespaces: listTexts(selectors.map(({ namespace }) => namespace)),
      }),
    });
  }
  return facts;
}

/** Pairs of the adapter's answer and the source's, under the name of each fact that both know. */
function* pairFacts(adapted: Facts, real: Facts): Generator<[string, string, string]> {
  for (const part of new Set([...adapted.keys(), ...real.keys()])) {
    const [ours, theirs] = [adapted, real].map((facts) => facts.get(part) ?? { exists: 'no' });
    for (const [property, value] of Object.entries(ours ?? {})) {
      const other = theirs?.[property];
      if (value !== undefined && other !== undefined) yield [`${part} ${property}`, value, other];
    }
  }
}

const catalog = openCatalog();
const totals = { roots: 0, facts: 0, differences: 0 };
for (const folder of folders) {
  const { snapshot } = openWorkspace(folder, [], []);
  const mounted = snapshot.withModules(fromClones);
  const readUnits = (from: typeof snapshot) => readSources(from, { catalog }).units;
  const modelMounted = () => readUnits(mounted).map((unit) => ({ unit, facts: listFacts(unit.model()) }));
  let real = modelMounted();
  while (await mounted.loadPending()) real = modelMounted();

  for (const [at, unit] of readUnits(snapshot).entries()) {
    const other = real[at];
    if (!other?.unit.configuration?.mountedModules().length) continue;
    totals.roots++;
    for (const [fact, ours, theirs] of pairFacts(listFacts(unit.model()), other.facts)) {
      totals.facts++;
      if (ours === theirs) continue;
      totals.differences++;
      console.log(`${folder}/${unit.folder}: ${fact}: the adapter says "${ours}", the source "${theirs}"`);
    }
  }
}
console.log(`${totals.differences} of ${totals.facts} facts differ, in ${totals.roots} roots.`);
process.exitCode = totals.differences > 0 ? 1 : 0;
