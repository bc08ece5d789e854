import { linesOf, type Block } from './blocks';
import { endsInColon } from './labels';
import { anyOf } from './patterns';
import { topicOf } from './wording';

/*
 * Finds the line that dates the handoff itself. Desks rewrites that line, and a contract or a price
 * list has a date with the same label, so a line that is in doubt is not it.
 */

export interface Dateline {
  block: Block;
  /** The offset in the text at which its label ends. */
  at: number;
  /** If it closes the file, the block with which that footer starts. */
  footer?: Block;
}

interface Line {
  block: Block;
  start: number;
  text: string;
}

const labelled = (words: string): RegExp =>
  new RegExp(`^[ >*_#-]{0,12}(?:${words})[ \\t*_]{0,6}[:：]`, 'i');
const lastUpdated = labelled(
  'last[ _-]?(?:updated?|modified)|(?:최종|마지막) ?(?:(?:업데이트|수정)일?|갱신)|最終更新(?:日時)?',
);
const updatedInFooter = labelled('updated|(?:최종|마지막) ?갱신일|最終更新日|更新日時');
/** 更新日 and 갱신일 also mean "renewal date", and a footer may belong to the section above it. */
const updated = anyOf(updatedInFooter, labelled('갱신일|更新日'));
const renewable = /보험|계약|도메인|구독|면허|保険|契約|ドメイン|免許|車検|ライセンス/;
const aboutFile = labelled(
  'created|date|author|owner|(?:updated )?by|작성[일자]|담당자?|作成[日者]|担当者?|(?:最終)?(?:作業|更新)者',
);
const statusHeading =
  /^[^\p{L}]{0,12}(?:(?:current )?stat(?:us|e)|meta(?:data)?|(?:현재 ?)?상태|현황|現在の状[態況]|現状|ステータス)[^\p{L}]{0,12}$/iu;
/** A preamble or a footer has no more blocks than this. */
const reach = 12;

export function datelineOf(all: readonly Block[], title: Block | undefined): Dateline | undefined {
  const isOwn = (block: Block): boolean => block !== title && !isAside(block);
  const [head, tail] = [all.slice(0, reach).filter(isOwn), all.slice(-reach).filter(isOwn)];
  const front = head.filter(({ kind }) => kind === 'front-matter').flatMap(linesIn);
  const body = head
    .filter(({ kind }) => kind !== 'front-matter' && kind !== 'rule')
    .flatMap(linesIn);
  // With no heading for a title, the first line may serve as one.
  const preamble = untilSubject(!title && isPlainTitle(body[0]) ? body.slice(1) : body);
  const isOneDocument = !all.some(
    (block) => block.kind === 'heading' && block.level === 1 && block !== title,
  );
  const mayHaveByline = isOneDocument && !renewable.test(title?.plain ?? '');
  return (
    findIn([...front, ...preamble], lastUpdated) ??
    findIn(statusOf(body), lastUpdated) ??
    inFooter(tail, all) ??
    findIn(front, updated) ??
    (mayHaveByline ? findIn(byline(untilSubject(body)), updated) : undefined)
  );
}

function inFooter(tail: readonly Block[], all: readonly Block[]): Dateline | undefined {
  const rule = tail.findLastIndex((block) => block.kind === 'rule' && block !== tail.at(-1));
  const belowRule = rule < 0 ? [] : untilSubject(tail.slice(rule + 1).flatMap(linesIn));
  const setApart = findIn(belowRule, lastUpdated) ?? findIn(byline(belowRule), updatedInFooter);
  const last = tail.findLast(({ kind }) => kind !== 'rule');
  const found = setApart ?? (last && findIn(closingLines(last), lastUpdated));
  if (!found || isOneOfMany(found.block, all)) return undefined;
  const isFollowed = tail.some(({ kind, id }) => kind === 'heading' && id > found.block.id);
  return isFollowed ? found : { ...found, footer: setApart ? tail[rule] : found.block };
}

/** The lines of the last block, unless it is a part of what stands above it. */
function closingLines(block: Block): Line[] {
  const { kind, parent } = block;
  const isAllOfSubject = parent?.children[0] === block && !topicOf(parent.plain);
  return kind === 'item' || isAllOfSubject ? [] : linesIn(block).slice(0, 1);
}

/** Where other sections end in such a line too, each dates its section. */
function isOneOfMany(block: Block, all: readonly Block[]): boolean {
  const label = labelOf(block);
  return all.some(
    (other) => other !== block && other.kind === block.kind && labelOf(other) === label,
  );
}

function labelOf({ plain }: Block): string {
  return /^[^:：\n]{0,40}/.exec(plain)?.[0] ?? '';
}

/** A first section that is headed just "Status" speaks of the file. */
function statusOf(lines: readonly Line[]): Line[] {
  const at = lines.findIndex(({ block }) => block.kind === 'heading');
  const heading = lines[at]?.block.plain ?? '';
  return statusHeading.test(heading) ? untilSubject(lines.slice(at + 1)) : [];
}

/** The first block, if it is no list and says only when and by whom. */
function byline(lines: readonly Line[]): Line[] {
  const own = lines.filter(({ block }) => block === lines[0]?.block && block.kind !== 'item');
  return own.every(({ text }) => updated.test(text) || aboutFile.test(text)) ? own : [];
}

/** The lines above the first that names a subject of its own. */
function untilSubject(lines: readonly Line[]): Line[] {
  const end = lines.findIndex(namesSubject);
  return lines.slice(0, end < 0 ? undefined : end);
}

/** A heading, a lead-in, or a few words that are neither a sentence nor a field. */
function namesSubject({ block, text }: Line): boolean {
  const words = text.trim().normalize();
  if (lastUpdated.test(words) || /^[@＠]|^\W{0,4}end of /i.test(words)) return false;
  if (block.kind === 'heading' || /^[■【]/.test(words) || endsInColon(words)) return true;
  return words.length <= 40 && /\p{L}/u.test(words) && !/[:：]|[.。!다요][*_]{0,3}$/.test(words);
}

function isPlainTitle(line: Line | undefined): boolean {
  return line?.block.kind === 'paragraph' && !/^[■【]/.test(line.text) && namesSubject(line);
}

/** What holds no dateline, and does not end a preamble or a footer either. */
function isAside({ kind, level, plain }: Block): boolean {
  const isRemark = kind === 'html' || (kind === 'quote' && plain.endsWith('-->'));
  return isRemark || kind === 'code' || (kind === 'item' && level > 0);
}

function linesIn(block: Block): Line[] {
  let end = block.start;
  const lines = linesOf(block.text).map((text): Line => {
    end += text.length;
    return { block, start: end - text.length, text };
  });
  // An indented line belongs to the one above it.
  return lines.filter(({ text }, at) => at === 0 || !/^\s/.test(text));
}

function findIn(lines: readonly Line[], label: RegExp): Dateline | undefined {
  const line = lines.find(({ text }) => label.test(text.normalize()));
  return line && { block: line.block, at: line.start + line.text.search(/[:：]/) + 1 };
}
