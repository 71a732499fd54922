import { createScanner, type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import type { Attribute, Block, Body, Expression, HclSyntaxError, Name, ParseResult } from '../../hcl/ast.ts';
import type { Range } from '../../text/span.ts';
import { LIMITS, formatLimitExceeded } from '../limits.ts';
import { JsonString, type StringMeaning } from './json-string.ts';

const LABEL_COUNTS = new Map([
  ['resource', 2],
  ['data', 2],
  ['ephemeral', 2],
  ['module', 1],
  ['provider', 1],
  ['variable', 1],
  ['output', 1],
  ['dynamic', 1],
]);
const EXPRESSION_ARGUMENTS = new Set([
  'variable.type',
  'dynamic.iterator',
  'resource.provider',
  'data.provider',
  'resource.depends_on',
  'data.depends_on',
  'module.depends_on',
  'output.depends_on',
  'module.providers',
  'lifecycle.ignore_changes',
  'import.to',
  'moved.from',
  'moved.to',
  'removed.from',
]);

/**
 * Terraform's JSON syntax as the tree of the native one. Only a provider's schema tells a nested block from an
 * attribute, so a property that could be either is both.
 */
export const parseJsonConfiguration = (text: string): ParseResult<Body> =>
  parseJson(text, (root) => {
    const reader = new JsonReader(text);
    return {
      ...nodeRange(root),
      attributes: [],
      blocks: objectProperties(root).flatMap((one) => reader.blocks(one, true)),
    };
  });

export const parseJsonVariables = (text: string): ParseResult<Body> =>
  parseJson(text, (root) => {
    const reader = new JsonReader(text);
    return {
      ...nodeRange(root),
      attributes: objectProperties(root).map((one) => reader.attribute(one, 'text')),
      blocks: [],
    };
  });

function parseJson(text: string, read: (root: Node) => Body): ParseResult<Body> {
  const json = text.replace(/^\uFEFF/, ' ');
  const tooDeep = depthError(json);
  if (tooDeep) return { error: tooDeep };

  const errors: ParseError[] = [];
  const root = parseTree(json, errors, { disallowComments: true });
  const [first] = errors;
  if (first) {
    const cause = printParseErrorCode(first.error).replace(/\B[A-Z]/g, ' $&');
    return { error: { ...nodeRange(first), message: `This is not valid JSON: ${cause.toLowerCase()}.` } };
  }
  if (root?.type !== 'object') return { error: { start: 0, end: 1, message: 'The file must hold one JSON object.' } };
  return { result: read(root) };
}

function depthError(json: string): HclSyntaxError | undefined {
  const scanner = createScanner(json, true);
  let depth = 0;
  while (scanner.getPosition() < json.length) {
    scanner.scan();
    const start = scanner.getTokenOffset();
    if (json[start] === '{' || json[start] === '[') depth++;
    else if (json[start] === '}' || json[start] === ']') depth = Math.max(depth - 1, 0);
    if (depth > LIMITS.jsonDepth) {
      return {
        start,
        end: start + 1,
        message: formatLimitExceeded(LIMITS.jsonDepth, 'levels of nesting'),
        overLimit: true,
      };
    }
  }
  return undefined;
}

interface Property extends Range {
  readonly name: Name;
  readonly key: Node;
  readonly value: Node;
}

const nodeRange = ({ offset, length }: { offset: number; length: number }): Range => ({
  start: offset,
  end: offset + length,
});

const objectProperties = (object: Node): Property[] =>
  (object.children ?? []).flatMap((property) => {
    const [key, value] = property.children ?? [];
    if (!key || !value) return [];
    return [{ ...nodeRange(property), name: { ...nodeRange(key), name: String(key.value) }, key, value }];
  });

/** Where a body or a label is expected, a list of objects stands for several. */
const objectsIn = (node: Node): Node[] =>
  (node.type === 'array' ? (node.children ?? []) : [node]).filter((item) => item.type === 'object');

const isComment = (property: Property): boolean => property.name.name === '//';

class JsonReader {
  readonly #text: string;
  /** A nested object is read as an attribute at every level above it. */
  readonly #templates = new Map<Node, Expression>();

  constructor(text: string) {
    this.#text = text;
  }

  blocks(property: Property, topLevel: boolean): Block[] {
    const type = property.name;
    const labelCount = topLevel || type.name === 'dynamic' ? (LABEL_COUNTS.get(type.name) ?? 0) : 0;
    const descend = (parent: Property, labels: Name[]): Block[] =>
      objectsIn(parent.value).flatMap((object) => {
        if (labels.length < labelCount)
          return objectProperties(object).flatMap((label) => descend(label, [...labels, label.name]));
        const { start, end } = object === parent.value ? parent : nodeRange(object);
        return [{ start, end, type, labels, body: this.#body(object, type.name) }];
      });
    return isComment(property) ? [] : descend(property, []);
  }

  attribute({ start, end, name, value }: Property, meaning: StringMeaning): Attribute {
    return { start, end, name, value: this.#expression(value, meaning) };
  }

  #body(object: Node, blockType: string): Body {
    const properties = objectProperties(object).filter((property) => !isComment(property));
    const stringMeaningFor = ({ name }: Name): StringMeaning => {
      if (EXPRESSION_ARGUMENTS.has(`${blockType}.${name}`)) return 'expression';
      return blockType === 'variable' ? 'text' : 'template';
    };
    const holdsBlocks = !['locals', 'variable', 'output', 'module'].includes(blockType);
    return {
      start: object.offset + 1,
      end: object.offset + object.length - 1,
      attributes: properties
        .filter(({ name }) => !holdsBlocks || name.name !== 'dynamic')
        .map((property) => this.attribute(property, stringMeaningFor(property.name))),
      blocks: holdsBlocks ? properties.flatMap((property) => this.blocks(property, false)) : [],
    };
  }

  #expression(node: Node, meaning: StringMeaning): Expression {
    if (meaning !== 'template') return this.#convert(node, meaning);
    const expression = this.#templates.get(node) ?? this.#convert(node, meaning);
    this.#templates.set(node, expression);
    return expression;
  }

  #convert(node: Node, meaning: StringMeaning): Expression {
    const range = nodeRange(node);
    switch (node.type) {
      case 'string':
        return new JsonString(this.#text, range, String(node.value)).expression(meaning);
      case 'array':
        return { ...range, kind: 'tuple', items: (node.children ?? []).map((item) => this.#expression(item, meaning)) };
      case 'object': {
        const items = objectProperties(node).map(({ start, end, key, value }) => ({
          start,
          end,
          key: this.#expression(key, meaning),
          value: this.#expression(value, meaning),
        }));
        return { ...range, kind: 'object', items };
      }
      default:
        return { ...range, kind: 'literal', value: node.value };
    }
  }
}
