import type { Catalog } from '../../catalog/types.ts';
import type { Model } from '../../model/model.ts';
import { memoize } from '../../util/memoize.ts';
import { textOf } from '../../value/access.ts';
import { fieldAt, itemsAt, textAt } from '../../value/fields.ts';
import { describeValue } from '../../value/strings.ts';
import type { Value } from '../../value/value.ts';
import { createAddressBook } from '../gitops/addresses.ts';
import { createClusterTarget, createGitOpsModel, declare } from '../gitops/model.ts';
import { createRelease } from '../gitops/release.ts';
import { expandRelease, hasHooks, isInstalled, readReleaseSettings, type Release } from './release.ts';
import { findRepository, findSetting, type Helmfile } from './state.ts';

const tool = 'helmfile';

/** `needs` names a release as `[[context/]namespace/]name`. */
function isNamedBy({ fields }: Release, need: string | undefined): boolean {
  const [name, namespace] = need?.split('/').toReversed() ?? [];
  return name === textAt(fields, 'name') && (namespace === undefined || namespace === textAt(fields, 'namespace'));
}

/** A kubeconfig context that `aws eks update-kubeconfig` wrote is the cluster's ARN. Any other name is a guess. */
function createTarget(context: string | undefined): ReturnType<typeof createClusterTarget> {
  const name = context?.replace(/^arn:.*:cluster\//, '');
  return createClusterTarget(name ? { kind: 'string', value: name, assumed: name === context } : undefined);
}

/** The repositories of all the nested helmfiles count, since helmfile adds each to Helm's own list. */
function lacksRepository(release: Release, { states, unread, files }: Helmfile): boolean {
  const [, first] = /^([\w-]+)(?:\/[\w-]+)?$/.exec(textAt(release.fields, 'chart') ?? '') ?? [];
  const lists = states.flatMap(({ parts }) => parts.flatMap((part) => fieldAt(part, 'repositories') ?? []));
  const isKnown = (list: Value): boolean =>
    list.kind === 'list' && !list.open && list.items.every((item) => textAt(item, 'name') !== undefined);
  if (first === undefined || unread.length > 0 || hasHooks(release) || lists.length === 0 || !lists.every(isKnown))
    return false;
  const isAlias = textAt(release.fields, 'chart') !== first && states.some((state) => findRepository(state, first));
  return !isAlias && files.findFolder(`${release.scope.folder}/${first}`) === undefined;
}

export function createHelmfileModel(helmfile: Helmfile, catalog: Catalog, forceAllBranches = false): Model {
  const { files, environment } = helmfile;
  const claimAddress = createAddressBook();
  const releases = helmfile.states
    .flatMap((state) =>
      state.parts
        .flatMap((part) => itemsAt(part, 'releases'))
        .flatMap((item) => (item.kind === 'map' ? [expandRelease(item, state)] : [])),
    )
    .filter((release) => forceAllBranches || isInstalled(release) !== false)
    .map((release) => {
      const names = ['namespace', 'name'].flatMap((field) => release.fields.entries.get(field)?.value ?? []);
      return { ...release, address: claimAddress(['release', ...names.map((name) => describeValue(name))].join('/')) };
    });
  const findTarget = memoize(createTarget);
  const installs = releases.map((release) => {
    const { written, fields, state, address } = release;
    const [firstEntry] = written.entries.values();
    const span = written.origin ?? { file: state.file, start: 0, end: 0 };
    const at = (written.entries.get('name') ?? firstEntry)?.key.origin ?? span;
    const dependencies = (): string[] =>
      itemsAt(fields, 'needs').flatMap((need) =>
        releases.filter((other) => isNamedBy(other, textOf(need))).map((other) => other.address),
      );
    const conditional = isInstalled(release) !== true || address.includes('#');
    const context =
      fieldAt(fields, 'kubeContext') ??
      findSetting(state, 'environments', environment, 'kubeContext') ??
      findSetting(state, 'helmDefaults', 'kubeContext');
    const settings = {
      ...readReleaseSettings(release, at),
      lacksRepository: lacksRepository(release, helmfile),
      target: findTarget(textOf(context)),
    };
    const declaration = declare({ span, at, conditional }, { tool, address, dependencies });
    return createRelease(declaration, settings, { catalog, snapshot: files.snapshot });
  });

  /** Teams order releases by `--concurrency 1`, by selectors and by hooks too, so only one that is listed later is late. */
  function mayWaitFor(...parts: readonly { readonly address: string }[]): boolean {
    const [waiter, awaited] = parts.map((part) => releases.find(({ address }) => address === part.address));
    if (!waiter || !awaited || releases.indexOf(awaited) <= releases.indexOf(waiter)) return true;
    return hasHooks(waiter) || ['needs', 'labels'].some((field) => fieldAt(waiter.fields, field));
  }
  const target = findTarget(undefined);
  const unread = [
    ...helmfile.unread.map(({ span, reason }) => ({ address: 'helmfile', at: span, reason, target })),
    ...installs
      .filter((_, index) => releases[index] && hasHooks(releases[index]))
      .map(({ address, at }) => ({ address, at, target, reason: 'a hook may apply objects' })),
  ];
  return createGitOpsModel({ tool, files, installs, manifests: () => [{ items: [], unread }], mayWaitFor });
}
