import { lineEndOf } from '../../base/line-ends';
import { dayLinesAmong, endsInColon, isDayLabel, isLabel, opensWithDate } from './labels';
import { plainOf } from './size';
import { treeOf, type Node } from './tree';

export type BlockKind =
  | 'front-matter'
  | 'heading'
  | 'paragraph'
  | 'item'
  | 'table-head'
  | 'row'
  | 'code'
  | 'quote'
  | 'html'
  | 'rule';

/** The smallest piece of a handoff that can stay or leave. Together, the blocks are the whole text. */
export interface Block {
  /** Its place among the blocks. */
  id: number;
  kind: BlockKind;
  /** Whole lines as written, without the last line end. */
  text: string;
  /** Its text however it was saved, by which it is judged and measured. */
  plain: string;
  /** The line end and the blank lines that follow. */
  gap: string;
  /** Its offset in the text. */
  start: number;
  /** Its first line, counted from 0. */
  line: number;
  /** Of a heading, 1 to 6. Of an item, how many items it is nested in. */
  level: number;
  /** Whether it is a paragraph that heads a day of a log. */
  headsDay: boolean;
  /** What it makes no sense without: its heading, lead-in, table head or outer item. */
  parent: Block | undefined;
  children: Block[];
}

export interface Outline {
  /** A BOM and blank lines before the first block. */
  lead: string;
  blocks: Block[];
}

interface Start {
  kind: BlockKind;
  line: number;
  level: number;
  /** The outer item or the table head. */
  within?: Start;
}

const kinds: Record<string, BlockKind> = {
  heading_open: 'heading',
  fence: 'code',
  code_block: 'code',
  blockquote_open: 'quote',
  html_block: 'html',
  hr: 'rule',
};
const frontMatter = /^---[ \t]*(?:\r\n?|\n)[\w-]+:[^]*?[\r\n]---[ \t]*(?=[\r\n]|$)/;
export const pinComment = '<!-- pin -->';

export function outlineOf(source: string): Outline {
  const lead = /^\uFEFF?(?:[ \t]*(?:\r\n?|\n))*/.exec(source)?.[0] ?? '';
  const text = source.slice(lead.length);
  const firstLine = linesOf(lead.replace('\uFEFF', '')).length;
  const offsets = [0];
  for (const line of linesOf(text)) offsets.push((offsets.at(-1) ?? 0) + line.length);

  const starts = startsIn(text);
  if (starts.length === 0) return { lead: source, blocks: [] };
  const byStart = new Map<Start | undefined, Block>();
  const blocks = starts.map((start, id): Block => {
    const from = offsets[start.line] ?? text.length;
    const whole = text.slice(from, offsets[starts[id + 1]?.line ?? offsets.length]);
    const content = whole.trimEnd().length;
    const end = content + whole.slice(content).search(/[\r\n]|$/);
    const own = whole.slice(0, end);
    const plain = plainOf(own);
    const block: Block = {
      id,
      kind: start.kind,
      text: own,
      plain,
      gap: whole.slice(end),
      start: lead.length + from,
      line: firstLine + start.line,
      level: start.level,
      headsDay: start.kind === 'paragraph' && isDayLabel(plain, starts[id + 1]?.kind === 'item'),
      parent: byStart.get(start.within),
      children: [],
    };
    byStart.set(start, block);
    return block;
  });
  link(blocks);
  return { lead, blocks };
}

/** Lines with their line ends. */
export function linesOf(text: string): string[] {
  return text.match(/[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g) ?? [];
}

/** The line end for lines that are added to `text`. In Markdown, a lone CR is one too. */
export function eolOf(text: string): string {
  return text.includes('\r') && !text.includes('\n') ? '\r' : lineEndOf(text);
}

/** The block and all that hangs on it, in the order of the text. */
export function withDescendants(block: Block): Block[] {
  return [block, ...block.children.flatMap(withDescendants)];
}

export function endOf(block: Block): number {
  return block.start + block.text.length;
}

/** The nearest heading above a block. */
export function headingOf({ parent }: Block): Block | undefined {
  return !parent || parent.kind === 'heading' ? parent : headingOf(parent);
}

/** A fence that is never closed takes the rest of the file with it. */
export function isUnclosed({ kind, text }: Block): boolean {
  const [, fence] = (kind === 'code' && /^ {0,3}(`{3,}|~{3,})/.exec(text)) || [];
  return fence !== undefined && !new RegExp(`[\\r\\n] {0,3}${fence}+\\s*$`).test(text);
}

function startsIn(text: string): Start[] {
  const front = frontMatter.exec(text)?.[0] ?? '';
  const starts: Start[] = front ? [{ kind: 'front-matter', line: 0, level: 0 }] : [];
  const add = (start: Start): Start => {
    starts.push(start);
    return start;
  };
  const addItems = (list: Node, within?: Start): void => {
    for (const { line, children } of list.children) {
      const item = add({ kind: 'item', line, level: within ? within.level + 1 : 0, within });
      // Inner items come apart only where nothing of the outer item follows them.
      const inner = children.slice(children.findLastIndex((child) => !isList(child)) + 1);
      if (inner.length < children.length) for (const each of inner) addItems(each, item);
    }
  };

  const body = front.replace(/[^\r\n]/g, '') + asMeant(text.slice(front.length));
  const lines = linesOf(body);
  const hasDetails = /<details/i.test(body);
  // The parser gets these as headings, which are blocks of their own wherever they stand.
  const dayLines = dayLinesAmong(lines);
  const parsed = lines.map((line, at) => (dayLines.has(at) ? `# ${line}` : line));
  let foldedUntil = -1;
  for (const node of treeOf(parsed.join(''))) {
    const { type, tag, line, children } = node;
    if (line <= foldedUntil) continue;
    if (isList(node)) addItems(node);
    else if (type === 'table_open') {
      const head = add({ kind: 'table-head', line, level: 0 });
      for (const row of children[1]?.children ?? []) {
        add({ kind: 'row', line: row.line, level: 0, within: head });
      }
    } else {
      const kind = dayLines.has(line) ? 'paragraph' : (kinds[type] ?? 'paragraph');
      add({ kind, line, level: kind === 'heading' ? Number(tag.slice(1)) : 0 });
      if (hasDetails && kind === 'html') foldedUntil = endOfDetails(lines, line);
    }
  }
  return starts;
}

/** Spells headings and bullets as Markdown wants them: `##禁止`, `・item`, a wide space. Lines keep their numbers. */
function asMeant(text: string): string {
  return text
    .replace(/^( *(?:#{1,6}|[-*+]|\d+[.)]))[\u00A0\u3000]/gm, '$1 ')
    .replace(/^(#{2,6})(?=[^\s#])/gm, '$1 ')
    .replace(/^( *)[・•ㆍ][^\S\r\n]*(?=[^\s・])/gm, '$1- ');
}

/** A `<details>` element is one block, so that its tags stay paired. Gives its last line. */
function endOfDetails(lines: string[], first: number): number {
  let depth = 0;
  for (let at = first; at < lines.length; at++) {
    for (const [tag] of lines[at]?.matchAll(/<\/?details/gi) ?? [])
      depth += tag[1] === '/' ? -1 : 1;
    if (depth <= 0) return at;
  }
  return lines.length;
}

function isList({ type }: Node): boolean {
  return type.endsWith('_list_open');
}

function link(blocks: Block[]): void {
  const headings: Block[] = [];
  let lead: Block | undefined;
  for (const block of blocks) {
    if (block.kind === 'heading') {
      while ((headings.at(-1)?.level ?? 0) >= block.level) headings.pop();
      block.parent = headings.at(-1);
      headings.push(block);
      lead = undefined;
    } else if (!block.parent) {
      if (lead && !follows(block, lead)) lead = undefined;
      block.parent = lead ?? headings.at(-1);
      const mayLead =
        block.kind === 'paragraph' &&
        (block.headsDay || endsInColon(block.text) || isLabel(block.plain));
      if (mayLead || block.text.trim() === pinComment) lead = block;
    }
    block.parent?.children.push(block);
  }
}

/** A lead-in introduces one list, table or piece of code. A pin takes whatever comes next, and a day all up to the next label. */
function follows(block: Block, lead: Block): boolean {
  const { kind, plain: text } = block;
  const [first] = lead.children;
  if (lead.headsDay) {
    const isOfAnotherDay = block.headsDay || (first && kind === 'paragraph' && opensWithDate(text));
    return kind !== 'rule' && !isLabel(text) && !isOfAnotherDay;
  }
  if (first) return kind === 'item' && first.kind === 'item';
  return lead.kind === 'html' || ['item', 'code', 'table-head', 'quote'].includes(kind);
}

export function withAncestors(block: Block): Block[] {
  return block.parent ? [block, ...withAncestors(block.parent)] : [block];
}
