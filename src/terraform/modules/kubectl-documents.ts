// The data sources of the kubectl provider that only read and split files, so that no plan is needed to know them.
import { posix } from 'node:path';
import { inheritMarks, mapFromEntries, string, textOf, toBoolean, valueAt } from '../../value/access.ts';
import type { ListValue, MapEntry, MapValue, Value } from '../../value/value.ts';
import { mayHideDocuments, splitYamlDocuments } from '../../value/yaml-stream.ts';
import { decodeYaml } from '../../value/yaml.ts';
import type { FunctionHost } from '../functions/host.ts';
import { callFunction } from '../functions/index.ts';
import type { BlockView } from '../types.ts';

type Reader = (block: BlockView, host: FunctionHost) => Value | undefined;

/** How to compute an attribute, by `TYPE.ATTRIBUTE`. A reader gives undefined when it cannot tell. */
export const KUBECTL_ATTRIBUTES = new Map<string, Reader>([
  ['kubectl_file_documents.documents', (block) => splitTexts([block.attribute('content')])],
  ['kubectl_file_documents.manifests', (block) => indexBySelfLink(splitTexts([block.attribute('content')]))],
  ['kubectl_path_documents.documents', readPathDocuments],
  ['kubectl_path_documents.manifests', (block, host) => indexBySelfLink(readPathDocuments(block, host))],
  ['kubectl_filename_list.matches', listMatchingFiles],
]);

function listMatchingFiles(block: BlockView, host: FunctionHost): ListValue | undefined {
  const pattern = block.attribute('pattern');
  const glob = textOf(pattern);
  if (!pattern || glob === undefined) return undefined;
  const folder = /^(?:[^*?[\\/]*\/)*/.exec(glob)?.[0] ?? '';
  // Go's own globs have neither `**` nor braces.
  const rest = glob.slice(folder.length).replace(/\*+/g, '*').replace(/[{}]/g, '\\$&');
  const files = callFunction('fileset', [string(folder || '.'), string(rest)], host);
  if (files.kind !== 'list') return undefined;
  const items = files.items.map((file) => string(posix.join(folder, textOf(file) ?? '')));
  return inheritMarks<ListValue>({ kind: 'list', items, typed: true }, pattern);
}

function readPathDocuments(block: BlockView, host: FunctionHost): ListValue | undefined {
  const files = listMatchingFiles(block, host);
  const isPlain = toBoolean(block.attribute('disable_template') ?? string('false'));
  if (!files || isPlain === undefined) return undefined;
  const given = [
    block.attribute('vars') ?? mapFromEntries([]),
    callFunction('sensitive', [block.attribute('sensitive_vars') ?? mapFromEntries([])], host),
  ];
  const variables = callFunction('merge', block.attribute('sensitive_vars') ? given : given.slice(0, 1), host);
  const read = (file: Value): Value =>
    isPlain ? callFunction('file', [file], host) : callFunction('templatefile', [file, variables], host);
  const documents = splitTexts(files.items.map(read));
  return documents && inheritMarks(documents, files);
}

function splitTexts(given: readonly (Value | undefined)[]): ListValue | undefined {
  const texts = given.filter((text) => text?.kind === 'string' || text?.kind === 'partial');
  if (texts.length < given.length) return undefined;
  const open = texts.some(mayHideDocuments) || undefined;
  return { kind: 'list', items: texts.flatMap(splitYamlDocuments), typed: true, open };
}

/** The provider's key for a document, such as `/apis/apps/v1/namespaces/web/deployments/shop`. */
function buildSelfLink(document: Value): string | undefined {
  const decoded = decodeYaml(document, 'helm');
  if (!('value' in decoded)) return undefined;
  const [apiVersion, kind, namespace, name] = ['apiVersion', 'kind', 'metadata.namespace', 'metadata.name'].map(
    (path) => {
      const field = valueAt(decoded.value, path.split('.'));
      // An unknown part is written as Terraform addresses write an unknown key, so the other documents stay known.
      return field ? (field.sensitive ? '*' : (textOf(field) ?? '*')) : '';
    },
  );
  const plural = `${kind?.toLowerCase()}${kind?.endsWith('s') ? 'es' : 's'}`;
  const steps = [
    apiVersion === 'v1' ? 'api' : 'apis',
    apiVersion,
    namespace && `namespaces/${namespace}`,
    plural,
    name,
  ];
  return `/${steps.filter(Boolean).join('/')}`;
}

function indexBySelfLink(documents: ListValue | undefined): MapValue | undefined {
  if (!documents) return undefined;
  const entries = new Map<string, MapEntry>();
  for (const [index, document] of documents.items.entries()) {
    const link = buildSelfLink(document);
    if (link === undefined) return undefined;
    const key = link.includes('*') && entries.has(link) ? `${link}${index}` : link;
    entries.set(key, { key: string(key), value: document });
  }
  const hasUnknownKeys = [...entries.keys()].some((key) => key.includes('*'));
  const open = documents.open || hasUnknownKeys || undefined;
  const exhaustive = (hasUnknownKeys && !documents.open) || undefined;
  return inheritMarks<MapValue>({ kind: 'map', entries, typed: true, open, exhaustive }, documents);
}
