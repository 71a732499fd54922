import { escapeQuoted, escapeTemplate, printKey } from '../../hcl/print.ts';
import type { Span } from '../../text/span.ts';
import { FlatText } from '../../value/strings.ts';
import type { TextPiece, Value } from '../../value/value.ts';
import { decline } from '../decline.ts';
import type { EditDraft } from '../draft.ts';
import { hclDocumentAt, findEnclosingTemplate, findEnclosingYaml } from '../syntax/locate.ts';
import { printYamlString } from '../syntax/print-yaml.ts';
import { isHcl } from '../syntax/source.ts';

/** Rewrites characters of a string where they were typed. They must all have been typed in one place. */
export function replaceText(draft: EditDraft, value: Value, start: number, end: number, text: string): void {
  const flat = new FlatText(value);
  if (start === end) {
    // An insertion goes with the character after it, or else with the one before.
    const isLast = end === flat.text.length;
    if (flat.text === '') decline('the string is empty, so there is no text to extend');
    if (isLast) replaceText(draft, value, start - 1, end, flat.text.charAt(start - 1) + text);
    else replaceText(draft, value, start, end + 1, text + flat.text.charAt(start));
    return;
  }
  const pieces = flat
    .piecesIn(start, end)
    .map((piece) =>
      'hole' in piece || piece.sensitive
        ? decline('the text to change is sensitive or is not known before apply')
        : piece,
    );
  const span = joinPieceOrigins(pieces);
  const old = flat.text.slice(start, end);
  if (isHcl(span.file)) replaceInTemplate(draft, span, old, text);
  else replaceInScalar(draft, span, old, text);
}

function joinPieceOrigins(pieces: readonly TextPiece[]): Span {
  return pieces
    .map(({ origin }) => origin ?? decline('the text to change is computed by an expression'))
    .reduce((span, next) =>
      next.file === span.file && next.start === span.end
        ? { ...span, end: next.end }
        : decline('the text to change is put together from pieces that are written in different places'),
    );
}

function replaceInTemplate(draft: EditDraft, span: Span, old: string, text: string): void {
  const document = hclDocumentAt(draft.snapshot, span);
  const { template } = findEnclosingTemplate(draft.snapshot, span);
  const typed = document.text.slice(span.start, span.end);
  if (template.style === 'bare') {
    const name = document.text.slice(template.start, span.start) + text + document.text.slice(span.end, template.end);
    draft.replace(
      document,
      template,
      typed === old ? printKey(name) : decline('the key is computed by an expression, so there is no text to rename'),
    );
    return;
  }
  const escape = template.style === 'quoted' ? escapeQuoted : escapeTemplate;
  if (typed !== escape(old)) decline('the text to change passes through a function or uses unusual escapes');
  const joinsTag = /[$%]$/.test(text) || (text.startsWith('{') && /[$%]/.test(document.text.charAt(span.start - 1)));
  if (joinsTag || (template.style !== 'quoted' && text.includes('\n')))
    decline('the new text would start an interpolation or add a line to the heredoc');
  draft.replace(document, span, escape(text));
}

/** In a YAML or JSON file the whole scalar is written again, since it may need other quotes. */
function replaceInScalar(draft: EditDraft, span: Span, old: string, text: string): void {
  const document = findEnclosingYaml(draft.snapshot, span);
  const scalar = document.literalAt(span.start);
  const [before, after, ...more] = scalar.node.source.split(old);
  const isOnce = before !== undefined && after !== undefined && more.length === 0;
  if (!isOnce) decline('the text to change does not appear exactly once in the YAML value that it comes from');
  const like = document.text.slice(scalar.start, scalar.end);
  draft.replace(document, scalar, printYamlString(before + text + after, { document, flow: scalar.flow, like }));
}
