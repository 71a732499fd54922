/** A plain field at the top of a Chart.yaml, as it is written: `1.10` stays `1.10`. */
export const manifestField = (manifest: Uint8Array | undefined, field: 'version' | 'appVersion'): string | undefined =>
  new RegExp(`^${field}: *["']?([^\\s"']+)`, 'm').exec(new TextDecoder().decode(manifest))?.[1];
