import type { Catalog } from '../../catalog/types.ts';
import type { Declaration } from '../../model/declaration.ts';
import type { Model } from '../../model/model.ts';
import type { ApplyMethod } from '../../model/objects.ts';
import { memoize } from '../../util/memoize.ts';
import { textOf } from '../../value/access.ts';
import { textAt } from '../../value/fields.ts';
import type { Value } from '../../value/value.ts';
import type { UnitFiles } from '../gitops/files.ts';
import { createClusterTarget, createGitOpsModel, declare, formatObjectAddress, toManifests } from '../gitops/model.ts';
import { createRelease } from '../gitops/release.ts';
import { isHelmRelease, namesChart, readRemote, type FluxObject } from './objects.ts';
import { FluxOrder } from './order.ts';
import { findBrokenReferences } from './references.ts';
import { readReleaseSettings } from './release.ts';
import type { FluxTree } from './tree.ts';

const tool = 'flux';

/** Flux applies on the server's side, which refuses a field that the schema lacks. */
const applyMethod: ApplyMethod = {
  name: 'Flux',
  recreatesOnApiVersionChange: false,
  retries: true,
  unknownFields: 'refused',
  needsKindToPlan: false,
  appliesOverExisting: true,
};

/** Without a Kustomization in view, the one that applies the object may have a `targetNamespace`. */
const byKustomization: ApplyMethod = { ...applyMethod, needsNamespace: true };

/** Flux does not know its cluster's name, but repositories keep it in a variable by convention. */
function guessClusterName({ objects }: FluxTree): Value | undefined {
  const variables = new Set(objects.all.flatMap((object) => (!object.group.remote && object.variables) || []));
  const [first, ...others] = [...variables].flatMap(({ values }) =>
    [...values].flatMap(([name, value]) => (/^(?:eks_?)?cluster_?name$/i.test(name) ? [value] : [])),
  );
  return first && others.every((other) => textOf(other) === textOf(first)) ? { ...first, assumed: true } : undefined;
}

/** `flux bootstrap` commits these. An object whose CRD is declared is not checked, so the catalog's copy stands for them. */
const isCrdOfFlux = ({ kind, body }: FluxObject): boolean =>
  kind === 'CustomResourceDefinition' && textAt(body, 'spec', 'group')?.endsWith('.toolkit.fluxcd.io') === true;

/** Two Kustomizations may apply one text, which is one object. Two texts for one object get `#2` and so on. */
function assignAddresses(objects: readonly FluxObject[]): Map<string, FluxObject> {
  const byAddress = new Map<string, FluxObject>();
  for (const object of objects) {
    const base = [object.group.remote, formatObjectAddress(object)].filter(Boolean).join(':');
    let address = base;
    for (let count = 2; byAddress.has(address) && byAddress.get(address)?.built !== object.built; count++) {
      address = `${base}#${count}`;
    }
    if (!byAddress.has(address)) byAddress.set(address, object);
  }
  return byAddress;
}

export function createFluxModel(tree: FluxTree, files: UnitFiles, catalog: Catalog): Model {
  const byAddress = assignAddresses(tree.objects.all);
  const addresses = new Map(Array.from(byAddress, ([address, object]) => [object, address]));
  const order = new FluxOrder(tree);
  const findTarget = memoize((remote: string | undefined) =>
    createClusterTarget(remote ? undefined : guessClusterName(tree)),
  );
  const toDeclaration = (object: FluxObject, address: string): Declaration => {
    const dependencies = (): string[] =>
      order.listDependencies(object).flatMap((each) => (each && addresses.get(each)) ?? []);
    // Of two texts for one object, it is not known which is meant to be applied.
    return declare(
      { ...object, conditional: object.conditional || address.includes('#') },
      { tool, address, dependencies },
    );
  };
  const installs = [...byAddress]
    .filter(([, object]) => isHelmRelease(object) && namesChart(object))
    .map(([address, release]) => {
      const settings = { ...readReleaseSettings(release, tree, files), target: findTarget(readRemote(release)) };
      return createRelease(toDeclaration(release, address), settings, { catalog, snapshot: files.snapshot });
    });
  // In a template, an unused base or a stray patch, a missing field or a placeholder is no mistake.
  const isComplete = (object: FluxObject): boolean =>
    !tree.entry.guessed && (!isHelmRelease(object) || namesChart(object) || object.group.kustomization !== undefined);
  const ask =
    (question: 'waitsFor' | 'mayWaitFor') =>
    (...parts: readonly { readonly address: string }[]): boolean => {
      const [waiter, awaited] = parts.map(({ address }) => byAddress.get(address));
      return waiter && awaited ? order[question](waiter, awaited) : question === 'mayWaitFor';
    };
  return createGitOpsModel({
    tool,
    files,
    installs,
    unread: tree.entry.guessed && !tree.entry.forgottenBy ? [] : tree.unread,
    manifests: () =>
      [...byAddress]
        .filter(([, object]) => isComplete(object) && !isCrdOfFlux(object))
        .map(([address, object]) =>
          toManifests(object, toDeclaration(object, address), {
            applyMethod: object.group.kustomization ? byKustomization : applyMethod,
            target: findTarget(object.group.remote),
          }),
        ),
    brokenReferences: () =>
      tree.entry.guessed
        ? []
        : [...byAddress].flatMap(([address, object]) => findBrokenReferences(object, address, tree)),
    waitsFor: ask('waitsFor'),
    mayWaitFor: ask('mayWaitFor'),
  });
}
