// Image references, and the public images that can no longer be pulled.

export interface ImageReference {
  /** With its registry, unless that is Docker Hub. */
  readonly repository: string;
  /** Undefined when it has none, or when a digest overrides it. */
  readonly tag?: string;
}

export function parseImage(image: string): ImageReference {
  const [name = '', digest] = image.replace(/^(?:(?:index|registry-1)\.)?docker\.io\//, '').split('@');
  const [, repository = name, tag] = /^(.*):([^:/]+)$/.exec(name) ?? [];
  return { repository, tag: digest === undefined ? tag : undefined };
}

export interface Withdrawal {
  /** A clause that says what became of the image. */
  readonly reason: string;
  /** The repository that holds the very same image. */
  readonly archive?: string;
}

/** Other projects publish these under Bitnami's name, or they are not part of its catalog. */
const STILL_PUBLISHED = /^(?:sealed-secrets|charts-syncer|minideb)/;
/** Source: vmware-tanzu/helm-charts#727. */
const LAST_ARCHIVED_KUBECTL_MINOR = 33;

const isNewerThanArchive = (name: string, tag: string): boolean =>
  name === 'kubectl' && Number(/^v?1\.(\d+)/.exec(tag)?.[1]) > LAST_ARCHIVED_KUBECTL_MINOR;

/** Source: bitnami/containers#83267. Docker Hub's `bitnami` keeps only `latest`, and `bitnamilegacy` gets nothing new. */
export function findWithdrawal({ repository, tag }: ImageReference): Withdrawal | undefined {
  const [, owner, name = ''] = /^(bitnami|bitnamilegacy)\/([^/]+)$/.exec(repository) ?? [];
  if (owner === undefined || tag === undefined || !/^v?\d/.test(tag) || STILL_PUBLISHED.test(name)) return undefined;
  if (isNewerThanArchive(name, tag)) return { reason: "Bitnami's public `kubectl` images end at 1.33" };
  if (owner === 'bitnamilegacy') return undefined;
  return { reason: 'Bitnami removed its versioned tags from Docker Hub in 2025', archive: `bitnamilegacy/${name}` };
}
