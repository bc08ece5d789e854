import { existsSync } from 'node:fs';
import path from 'node:path';
import { segmentFor, shownPath } from '../../base/paths';
import { caseless } from '../../base/unicode';
import type { Desk } from './team';
import { importsOf, resolvePath, type Target } from './imports';

/* Which file a definition means as its handoff, going by the file's name and the words around it. */

export type DeskFile = Pick<Desk, 'name' | 'ownName' | 'cwd' | 'file' | 'body' | 'desk'>;

interface Named {
  target: Target;
  source: 'import' | 'prose';
  written: string;
  /** The line that names it. */
  context: string;
}

const latinWord = 'hand-?off|handover|state';
const asianWord = '인수인계서?|引き?継ぎ?(?:書|メモ|ノート|資料)?';
const handoffName = new RegExp(
  `(?:(?:^|[-_. ])(?:${latinWord})|${asianWord})(?:[-_.].*)?\\.md$`,
  'i',
);
const plainName = new RegExp(`^[-_. ]*(?:${latinWord}|${asianWord})[-_. ]*\\.md$`, 'i');
/** As in `state-tax.md` and `rates-by-state.md`. */
const everydayState = /[Ss]tate[-_. ](?!md$)|(?:^|[-_ ])(?:[Bb]y|[Pp]er|of)[-_ ][Ss]tate/;
const template = /template|템플릿|양식|テンプレ|雛形|ひな形/i;
/** Loose, since a match costs only a question. */
const saysHandsOff =
  /\b(?:never|not|read.only|belongs to)\b|n['’]t\b|금지|지 ?[마말않]|안 ?[되된됩돼]|읽기(?:만| ?전용)|禁止|不可|ない[でこよ]|しない$|[てで]は(?:いけ|なら)|読み取り専用|(?:参照|閲覧)のみ/i;
const pathInProse =
  /`([^`\n]{1,300}\.md)`|(?<![^\s("'*:：「（、。[])([^\s`"'()[\]「（、。：]{1,300}\.md)/gi;
const handoffHint = /hand-?off|handover|state|인수인계|引き?継/i;
const placeholder = /\{[^}/]*\}|<[^>/]*>|\$\w+|\*+/g;
const saysWrite = /\b(?:update|write|record|append|maintain|your)\b|갱신|업데이트|기록|更新|記録/i;
const saysShared =
  /\b(?:company|overall|team|shared)(?![\w/])|company\/state|회사|전사|전체|会社|全社|全体/i;

/** Whether a file's name marks it as a handoff, with or without a desk. */
export function isHandoffName(file: string): boolean {
  return hasHandoffWord(file) && !everydayState.test(nameOf(file));
}

export function mayNameHandoff(body: string): boolean {
  return [...body.matchAll(/\.md/gi)].some(({ index }) => {
    const before = body.slice(Math.max(0, index - 300), index);
    return handoffHint.test(before.slice(before.lastIndexOf('\n') + 1).normalize());
  });
}

/** The mentions likeliest to be of the desk's handoff, and whether the first needs no asking. */
export function namedHandoffs(
  folder: string,
  desk: DeskFile,
): { likeliest: Named[]; isSure: boolean } {
  const isNamedForDesk = ({ target }: Named): boolean => bearsName(folder, desk, target);
  const named = mentionsIn(folder, desk).filter(
    (one) =>
      (isHandoffName(one.written) || isToUpdate(one)) &&
      !template.test(withoutOwnName(desk, shownPath(folder, one.target.file))) &&
      !isAnothers(folder, desk, one.target),
  );
  // Each sign of being the desk's own narrows them, as long as any is left.
  const likeliest = [isNamedForDesk, isToUpdate, ({ source }: Named) => source === 'import'].reduce(
    (left, sign) => (left.some(sign) ? left.filter(sign) : left),
    named,
  );
  const [first] = likeliest;
  if (!first) return { likeliest, isSure: false };

  const { file, status } = first.target;
  const same = named.filter(({ target }) => target.file === file);
  const isOnlyRead =
    !same.some(isToUpdate) &&
    (same.some(isOffLimits) ||
      same.every(({ source, context }) => source === 'prose' && saysShared.test(context)));
  const name = nameOf(first.written);
  const isPlain =
    isHandoffName(name) && [name, withoutOwnName(desk, name)].some((form) => plainName.test(form));
  const isSure = status !== 'ambiguous' && isPlain && (isNamedForDesk(first) || !isOnlyRead);
  return { likeliest, isSure };
}

function isToUpdate(one: Named): boolean {
  return saysWrite.test(one.context) && !isOffLimits(one);
}

function isOffLimits({ context, written }: Named): boolean {
  return context
    .split(/(?<=[.!?])\s+|。/)
    .some((sentence) => sentence.includes(written) && saysHandsOff.test(sentence.normalize()));
}

/** Each file in a definition that has a word for "handoff" in its name. */
function mentionsIn(folder: string, desk: DeskFile): Named[] {
  if (!mayNameHandoff(desk.body)) return [];
  const lines = desk.body.split('\n');
  const imported = importsOf(folder, desk.file, desk.body)
    .filter(({ written }) => hasHandoffWord(written))
    .map((target): Named => {
      const { written, line } = target;
      return { target, source: 'import', written, context: lines[line - 1] ?? '' };
    });
  const inProse = lines
    .filter((line) => /\.md/i.test(line) && handoffHint.test(line.normalize()))
    .flatMap((context) => mentionsInProse(folder, desk, context));
  return [...imported, ...inProse];
}

function mentionsInProse(folder: string, desk: DeskFile, context: string): Named[] {
  const follow = (readings: string[]): Named[] =>
    readings.flatMap((reading): Named[] => {
      const written = reading.replace(/^\**[@＠]?/, '');
      const target = followProse(folder, desk, written);
      return target ? [{ target, source: 'prose', written, context }] : [];
    });
  const isThere = (written: string): boolean => existsSync(path.resolve(desk.cwd, written));
  return [...context.matchAll(pathInProse)].flatMap(({ 1: quoted, 2: bare = '', index }) => {
    const named = follow(quoted ? [quoted] : readingsOf(bare));
    return (
      named.find(({ target }) => target.status !== 'missing') ??
      named.find(({ target }) => existsSync(path.dirname(target.file))) ??
      follow(withWordsBefore(bare, context.slice(0, index)).filter(isThere))[0] ??
      named.slice(0, 1)
    );
  });
}

/** A folder may have spaces in its name, so up to two of the words before a path may belong to it. */
function withWordsBefore(word: string, before: string): string[] {
  const words = /(?:[^\s.]{1,100} ){1,2}$/.exec(before)?.[0].split(/(?<= )/) ?? [];
  return /[/\\]/.test(word) ? words.map((_, at) => words.slice(at).join('') + word) : [];
}

/** Japanese leaves no space before a path, so it may also start after any particle. Likeliest first. */
function readingsOf(word: string): string[] {
  const [head = ''] = word.split(/[/\\]/);
  const starts = [...head.matchAll(/[にはをのでてとらず](?![にはをのでてとらず.]|$)/g)];
  const readings = [word, ...starts.map(({ index }) => word.slice(index + 1))];
  const runsIntoLatin = (text: string): number =>
    Number(/^[^/\\]*[にはをでてとらず][@＠a-z]/i.test(text));
  return readings.sort((a, b) => runsIntoLatin(a) - runsIntoLatin(b));
}

function followProse(folder: string, desk: DeskFile, written: string): Target | undefined {
  if (!hasHandoffWord(written) || written.includes('://')) return undefined;
  const filled = written.replace(placeholder, segmentFor(stemOf(desk.ownName)));
  const target = resolvePath(folder, desk.file, filled);
  // A pattern, a command or a bare "STATE.md" is a way of speaking, unless the file is really there.
  const isPath = filled === written && /^\S*[/\\]\S*$/.test(written);
  return isPath || target.status !== 'missing' ? target : undefined;
}

export function bearsName(folder: string, desk: DeskFile, { file }: { file: string }): boolean {
  const words = (text: string): string => `-${text.toLowerCase().replace(/[/_. ]/g, '-')}-`;
  return words(shownPath(folder, file)).includes(words(stemOf(desk.ownName)));
}

/** Whether the file's folder is named for a definition that lies beside this desk's. */
function isAnothers(folder: string, desk: DeskFile, target: Target): boolean {
  const parent = path.dirname(target.file);
  if (parent === folder || bearsName(folder, desk, target)) return false;
  return ['', '-agent', '-desk']
    .map((end) => path.join(path.dirname(desk.file), `${path.basename(parent)}${end}.md`))
    .some((definition) => definition !== desk.file && existsSync(definition));
}

function stemOf(name: string): string {
  return name.replace(/(?<=.)[-_ ](?:agent|desk)$/i, '');
}

function withoutOwnName({ ownName }: DeskFile, text: string): string {
  return [ownName, stemOf(ownName)].reduce(
    (rest, name) => rest.replace(caseless(name), ''),
    caseless(text),
  );
}

function hasHandoffWord(written: string): boolean {
  const name = nameOf(written);
  return handoffName.test(name) && !/\.archive\./i.test(name);
}

function nameOf(written: string): string {
  return path.win32.basename(written).normalize();
}
