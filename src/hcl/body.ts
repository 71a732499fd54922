import { code } from '../text/prose.ts';
import type { Attribute, Block, Body, Name } from './ast.ts';
import * as Char from './characters.ts';
import { readExpression } from './expression.ts';
import { throwParseFailure, type HclScanner } from './scanner.ts';
import { readQuoted } from './template.ts';

/** Reads up to a closing brace or the end of the file. */
export function readBody(scanner: HclScanner, start: number): Body {
  const attributes: Attribute[] = [];
  const blocks: Block[] = [];
  const names = new Set<string>();
  while (scanner.peekPastNewlines() !== Char.CLOSE_BRACE && scanner.peek() !== Char.END) {
    const name = scanner.acceptName() ?? scanner.expected('the name of an argument or a block');
    if (scanner.accept(Char.EQUALS)) {
      if (names.has(name.name)) throwParseFailure(`The argument ${code(name.name)} is already set.`, name);
      names.add(name.name);
      attributes.push(readAttribute(scanner, name));
      expectLineEnd(scanner, 'a new line after the argument');
    } else {
      blocks.push(readBlock(scanner, name));
      expectLineEnd(scanner, 'a new line after the block');
    }
  }
  return { attributes, blocks, start, end: scanner.at };
}

function expectLineEnd(scanner: HclScanner, wanted: string): void {
  if (scanner.peek() !== Char.END) scanner.expect(Char.LINE_FEED, wanted);
}

function readAttribute(scanner: HclScanner, name: Name): Attribute {
  const value = readExpression(scanner);
  return { name, value, start: name.start, end: value.end };
}

function readBlock(scanner: HclScanner, type: Name): Block {
  const labels: Name[] = [];
  while (!scanner.accept(Char.OPEN_BRACE)) {
    const label = scanner.peek() === Char.QUOTE ? readQuotedLabel(scanner) : scanner.acceptName();
    labels.push(label ?? scanner.expected(labels.length > 0 ? '`{` to open the block' : '`=` or `{`'));
  }
  const start = scanner.at;
  scanner.descend();
  const isMultiline = [Char.LINE_FEED, Char.CLOSE_BRACE, Char.END].includes(scanner.peek());
  const body = isMultiline ? readBody(scanner, start) : readOneLineBody(scanner, start);
  scanner.ascend();
  if (!scanner.accept(Char.CLOSE_BRACE))
    throwParseFailure('Expected `}` to close this block.', { start: start - 1, end: start });
  return { type, labels, body, start: type.start, end: scanner.at };
}

function readOneLineBody(scanner: HclScanner, start: number): Body {
  const name = scanner.acceptName() ?? scanner.expected('the name of an argument');
  scanner.expect(Char.EQUALS, '`=` (a block on one line cannot hold another)');
  const attribute = readAttribute(scanner, name);
  if (scanner.peek() !== Char.CLOSE_BRACE) scanner.expected('`}` (a block that starts on one line holds one argument)');
  return { attributes: [attribute], blocks: [], start, end: scanner.at };
}

function readQuotedLabel(scanner: HclScanner): Name {
  const { parts, start, end } = readQuoted(scanner, readExpression);
  let name = '';
  for (const part of parts)
    name += part.kind === 'text' ? part.text : throwParseFailure('Expected plain text in a label.', part);
  return { name, start, end };
}
