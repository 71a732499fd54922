// The one variable that keeps its given value while a fix is proved for all other inputs.
import { posix } from 'node:path';
import type { Expression } from '../../hcl/ast.ts';
import { traversalNames } from '../../hcl/walk.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import type { Span } from '../../text/span.ts';
import { unlessDeclined } from '../decline.ts';
import { ancestry, requireHclDocument, type HclNode } from '../syntax/hcl.ts';
import { loadSourceText } from '../syntax/source.ts';
import { listEditedFiles, type CandidateFix } from './candidate.ts';
import { listModuleDocuments } from './references.ts';
import type { ProofScanner, VariableName } from './rescan.ts';

/**
 * Finds a variable whose other values cannot matter to the fix. Either its default holds all of the edits or it names the
 * edited file, so that a caller who sets it never reads the edited text; or the intent holds for any value of it.
 */
export function variableToKeep(
  candidate: CandidateFix,
  snapshot: Snapshot,
  scanner: ProofScanner,
): VariableName | undefined {
  return (
    commonTo(candidate.edits.map((edit) => variableAround(edit, snapshot))) ??
    variableAround(candidate.rounds[0]?.[0]?.intents[0]?.holdsForAny?.origin, snapshot) ??
    unlessDeclined(() => variableNamingFile(candidate, snapshot, scanner))
  );
}

const nodesAround = (span: Span | undefined, snapshot: Snapshot): HclNode[] => [
  ...ancestry(span && unlessDeclined(() => requireHclDocument(loadSourceText(snapshot, span.file)).nodeAround(span))),
];

function variableAround(span: Span | undefined, snapshot: Snapshot): VariableName | undefined {
  const [top, attribute] = nodesAround(span, snapshot).toReversed();
  // The default of an optional attribute, in `type`, is also read by a caller who sets the other attributes.
  if (attribute?.entry?.key?.name === 'type') return undefined;
  const name = top?.block?.type.name === 'variable' ? top.block.labels[0]?.name : undefined;
  return span && name !== undefined ? { file: span.file, name } : undefined;
}

/** The variable that names the edited file, if nothing else may name it. */
function variableNamingFile(
  candidate: CandidateFix,
  snapshot: Snapshot,
  scanner: ProofScanner,
): VariableName | undefined {
  const [file, anotherFile] = listEditedFiles([candidate]);
  const mentions = file && !anotherFile ? scanner.findFileMentions(file) : [];
  return commonTo(mentions.map(({ span }) => variableInPath(span, snapshot)));
}

/** The variable in `file("values/${var.env}.yaml")`, or the one that has the whole path as its default. */
function variableInPath(span: Span, snapshot: Snapshot): VariableName | undefined {
  const [path, parent] = nodesAround(span, snapshot);
  if (parent?.entry?.key?.name === 'default' && parent.parent?.block) return variableAround(span, snapshot);
  const call = parent?.expression;
  const isRead = call?.kind === 'call' && ['file', 'templatefile'].includes(call.name);
  const name = isRead && path?.expression ? onlyVariableIn(path.expression) : undefined;
  if (name === undefined) return undefined;
  const declaring = listModuleDocuments(snapshot, posix.dirname(span.file)).find(({ nodes }) =>
    nodes.some(({ block }) => block?.type.name === 'variable' && block.labels[0]?.name === name),
  );
  return declaring && { file: declaring.source.file, name };
}

const commonTo = ([first, ...others]: readonly (VariableName | undefined)[]): VariableName | undefined =>
  first && others.every((other) => other?.file === first.file && other.name === first.name) ? first : undefined;

/** Only in a plain path does each value of the variable name a file of its own. */
function onlyVariableIn(path: Expression): string | undefined {
  const parts =
    path.kind === 'template'
      ? path.parts.flatMap((part) =>
          part.kind === 'text' ? [] : [part.kind === 'interpolation' ? part.expression : undefined],
        )
      : [path];
  const [names, ...others] = parts
    .map((part) => (part?.kind === 'attribute' && traversalNames(part)) || [])
    .filter(([root]) => root !== 'path');
  return names?.length === 2 && names[0] === 'var' && others.length === 0 ? names[1] : undefined;
}
