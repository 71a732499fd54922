export const MAX_PACKAGE_BYTES = 20 * 1024 * 1024;

export interface PublishedRelease {
  readonly version: string;
  readonly appVersion?: string;
  /** When it entered the index, in ISO 8601. */
  readonly created?: string;
  /** The chart's package. */
  download(): Promise<Uint8Array>;
}

export interface ChartRepository {
  list(): Promise<PublishedRelease[]>;
  /** A registry serves a tag without being asked for its list. */
  tagged?(version: string): PublishedRelease;
}
