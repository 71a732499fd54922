import { explainUnchecked } from '../analysis/installs/unchecked.ts';
import type { HelmInstall, Install, ManagedInstall } from '../model/install.ts';
import { isVersionLeftToEks } from '../rules/addon/versions.ts';
import { textOf } from '../value/access.ts';
import type { Value } from '../value/value.ts';
import type { AddonStatus } from './types.ts';

type CheckDepth = Pick<AddonStatus, 'checked' | 'reason'>;

const notChecked = (reason: string): CheckDepth => ({ checked: 'none', reason });

function fullUnless(...limits: readonly (string | undefined)[]): CheckDepth {
  const reasons = limits.filter((reason) => reason !== undefined).slice(0, 3);
  return reasons.length > 0 ? { checked: 'partial', reason: reasons.join('; ') } : { checked: 'full', reason: null };
}

/** How far an install was checked, and why no further. `omissions` are further reasons why it was not in full. */
export function describeInstallStatus(
  install: Install,
  root: string,
  omissions: readonly string[] = [],
): Omit<AddonStatus, 'source' | 'clusters'> {
  const { address, kind, at, name } = install;
  const unchecked = explainUnchecked(install);
  const depth = unchecked
    ? notChecked(unchecked)
    : kind === 'helm'
      ? releaseCheckDepth(install, omissions)
      : addonCheckDepth(install, omissions);
  const status = { root, address, span: at, kind, name: name ?? null, version: shownVersion(install), ...depth };
  return kind === 'helm' && install.chart?.isDownloadable ? { ...status, isDownloadable: true } : status;
}

/** The version to print for an install. Null when it is unknown or sensitive. */
export function shownVersion(install: Install): string | null {
  if (install.version?.sensitive) return null;
  const isLocal = install.kind === 'helm' && install.chart?.source === 'local';
  const local = isLocal ? install.chart.version.releases[0] : undefined;
  return (local?.version ?? textOf(install.version)) || null;
}

function releaseCheckDepth({ chart, version, values }: HelmInstall, omissions: readonly string[]): CheckDepth {
  const releases = chart?.version.releases ?? [];
  const opaque = releases.map((release) => release.knowledge()?.opaque).find(Boolean);
  return fullUnless(
    explainUnknownVersion(version, releases.length > 0) ?? chart?.unchecked,
    opaque,
    ...values.gaps,
    ...omissions,
  );
}

function addonCheckDepth(install: ManagedInstall, omissions: readonly string[]): CheckDepth {
  const { addon, version, values } = install;
  const pinned = textOf(version);
  const isListed = addon?.releases.some((release) => release.version === pinned);
  const unlisted = pinned ? 'its version is not in the catalog' : 'its version is only partly known';
  return fullUnless(
    isListed || isVersionLeftToEks(install) ? undefined : (explainUnknownVersion(version, false) ?? unlisted),
    ...values.gaps,
    ...omissions,
  );
}

const explainUnknownVersion = (version: Value | undefined, resolved: boolean): string | undefined =>
  !resolved && version?.kind === 'unknown' ? `its version is unknown because ${version.reason}` : undefined;
