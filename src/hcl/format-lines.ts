import type { Range } from '../text/span.ts';

/** A line as `terraform fmt` sees it: a heredoc or a block comment does not end it. The range includes its ending. */
export interface FormatLine extends Range {
  /** Its first `=`, unless the value goes on over more lines. */
  readonly equals?: number;
  /** The `#` or `//` comment that follows its code. */
  readonly comment?: number;
  /** It starts inside an interpolation, so reading cannot start there. */
  readonly nested: boolean;
  /** The brackets that it opens, less those that it closes. */
  readonly opens: number;
}

/** What is open: a bracket, a quoted string, or a heredoc with its marker. */
type OpenConstruct = 'bracket' | 'quote' | { readonly marker: string };

const CODE_TOKEN = /\n|#|\/\/|\/\*|<<-?([^\s"#]+)\r?\n|[=!<>]=|=>|[="([{}\])]/g;
const QUOTED_TOKEN = /\\.|\$\$\{|%%\{|[$%]\{|"/g;
const HEREDOC_TOKEN = /\$\$\{|%%\{|[$%]\{|\n/g;

/** Splits valid HCL into lines. It starts at the start of a line, outside any string. */
export const splitFormatLines = (text: string): FormatLine[] => new LineReader(text).read();

class LineReader {
  readonly #text: string;
  readonly #lines: FormatLine[] = [];
  readonly #open: OpenConstruct[] = [];
  #at = 0;
  #start = 0;
  #nested = false;
  #equals: number | undefined;
  #comment: number | undefined;
  /** Brackets opened, less those closed, since the line's first `=`. */
  #balance = 0;
  #opens = 0;

  constructor(text: string) {
    this.#text = text;
  }

  read(): FormatLine[] {
    while (this.#at < this.#text.length) {
      const open = this.#open.at(-1);
      if (open === 'quote') this.#quoted();
      else if (typeof open === 'object') this.#heredoc(open.marker);
      else this.#code();
    }
    if (this.#start < this.#text.length) this.#endLine();
    return this.#lines;
  }

  #code(): void {
    const match = this.#next(CODE_TOKEN);
    if (!match) return;
    const [token, marker] = match;
    if (marker) this.#open.push({ marker });
    else if (token === '\n') this.#endLine();
    else if (token === '"') this.#open.push('quote');
    else if (token === '/*') this.#at = this.#find('*/') + 2;
    else if (token === '#' || token === '//') {
      if (this.#text.slice(this.#start, match.index).trim() !== '') this.#comment = match.index;
      this.#at = this.#find('\n');
    } else if (token === '=' && this.#equals === undefined) {
      this.#equals = match.index;
      this.#balance = 0;
    } else if ('([{'.includes(token)) this.#openBracket();
    else if (')]}'.includes(token)) {
      this.#open.pop();
      this.#balance--;
      this.#opens--;
    }
  }

  #quoted(): void {
    const token = this.#next(QUOTED_TOKEN)?.[0];
    if (token === '"') this.#open.pop();
    else if (token === '${' || token === '%{') this.#openBracket();
  }

  #heredoc(marker: string): void {
    const lineEnd = this.#find('\n');
    if (this.#text[this.#at - 1] === '\n' && this.#text.slice(this.#at, lineEnd).trim() === marker) {
      this.#open.pop();
      this.#at = lineEnd;
      return;
    }
    const token = this.#next(HEREDOC_TOKEN)?.[0];
    if (token === '${' || token === '%{') this.#openBracket();
  }

  #openBracket(): void {
    this.#open.push('bracket');
    this.#balance++;
    this.#opens++;
  }

  #endLine(): void {
    const equals = this.#balance === 0 ? this.#equals : undefined;
    this.#lines.push({
      start: this.#start,
      end: this.#at,
      equals,
      comment: this.#comment,
      nested: this.#nested,
      opens: this.#opens,
    });
    this.#opens = 0;
    this.#start = this.#at;
    this.#nested = this.#open.some((open) => open !== 'bracket');
    this.#equals = undefined;
    this.#comment = undefined;
  }

  #next(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.#at;
    const match = pattern.exec(this.#text);
    this.#at = match ? pattern.lastIndex : this.#text.length;
    return match;
  }

  #find(text: string): number {
    const at = this.#text.indexOf(text, this.#at);
    return at < 0 ? this.#text.length : at;
  }
}
