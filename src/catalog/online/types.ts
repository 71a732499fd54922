export const MAX_PACKAGE_BYTES = 20 * 1024 * 1024;

export interface PublishedRelease {
  readonly version: string;
  readonly appVersion?: string;
  /** When it entered the index, in ISO 8601. */
  readonly created?: string;
  /** The package's SHA-256 in hex, if the repository publishes it. */
  digest?(): Promise<string | undefined>;
  /** The chart's package. */
  download(): Promise<Uint8Array>;
}

export interface ChartRepository {
  list(): Promise<PublishedRelease[]>;
  /** A registry serves a tag without being asked for its list. */
  tagged?(version: string): PublishedRelease;
}

/** A failure to connect to a name with several addresses comes with a code and no message. */
export function describeDownloadError(error: unknown): string {
  const { message, code }: { message?: unknown; code?: unknown } = Object(error);
  return [message, code].find((text): text is string => typeof text === 'string' && text !== '') ?? 'unknown error';
}
