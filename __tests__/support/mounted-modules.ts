import { gzipSync } from 'node:zlib';
import { Header } from 'tar';

/** A module that the catalog has no facts on. It passes `settings` to a chart that reads `replicas`. */
export const METRICS_MODULE = `variable "settings" {
  type = any
}

resource "helm_release" "this" {
  name       = "metrics-server"
  repository = "https://kubernetes-sigs.github.io/metrics-server/"
  chart      = "metrics-server"
  version    = "3.12.2"
  values     = [yamlencode(var.settings)]
}
`;

export const callOf = (source: string, version?: string, key = 'replicaCount'): string => `module "metrics" {
  source = "${source}"
${version ? `\n  version = "${version}"\n` : ''}
  settings = {
    ${key} = 2
  }
}
`;

export const manifestOf = (...entries: object[]): string =>
  JSON.stringify({ Modules: [{ Key: '', Source: '', Dir: '.' }, ...entries] });

/** A .tar.gz archive with exactly these paths. */
export function archiveOf(files: Record<string, string | Uint8Array | { link: string }>): Buffer {
  const blocks = Object.entries(files).flatMap(([path, content]) => {
    const isLink = typeof content === 'object' && 'link' in content;
    const bytes = Buffer.from(isLink ? '' : content);
    const header = Buffer.alloc(512);
    const type = isLink ? 'SymbolicLink' : 'File';
    new Header({ path, type, size: bytes.length, linkpath: isLink ? content.link : undefined }).encode(header);
    return [header, bytes, Buffer.alloc(-bytes.length & 511)];
  });
  return gzipSync(Buffer.concat([...blocks, Buffer.alloc(1024)]), { level: 1 });
}
