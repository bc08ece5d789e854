import { existsSync } from 'node:fs';
import path from 'node:path';
import { segmentFor, shownPath } from '../../base/paths';
import { caseless } from '../../base/unicode';
import type { Desk } from './team';
import { importsOf, resolvePath, type Target } from './imports';

/* The files that a definition may mean as its handoff. Only one clear mention needs no asking. */

export type DeskFile = Pick<Desk, 'name' | 'ownName' | 'cwd' | 'file' | 'body' | 'desk'>;

export interface Mention {
  target: Target;
  source: 'import' | 'prose';
  /** Whether it is plainly a handoff, and nothing says that it is not this desk's to write. */
  isClear: boolean;
}

const latinWord = 'hand-?off|handover|state';
const asianWord = '인수인계서?|引き?継ぎ?(?:書|メモ|ノート|資料)?';
const handoffName = new RegExp(
  `(?:(?:^|[-_. ])(?:${latinWord})|${asianWord})(?:[-_.].*)?\\.md$`,
  'i',
);
const plainName = new RegExp(`^[-_. ]*(?:${latinWord}|${asianWord})[-_. ]*\\.md$`, 'i');
/** As in `state-tax.md`, `rates-by-state.md` and `HANDOFF.archive.2026-03-02.md`. */
const otherName = /[Ss]tate[-_. ](?!md$)|(?:^|[-_ ])(?:[Bb]y|[Pp]er|of)[-_ ][Ss]tate|\.archive\./;
const template = /template|템플릿|양식|テンプレ|雛形|ひな形/i;
/** Loose, since a match costs only a question. */
const doubt =
  /\b(?:never|not|only|belongs|company|overall|team|shared)(?![\w/])|n['’]t\b|company\/state|금지|지 ?[마말않]|안 ?[되된됩돼]|읽기|회사|전사|전체|禁止|不可|ない|専用|のみ|会社|全社|全体/i;
const pathInProse =
  /`([^`\n]{1,300}\.md)`|(?<![^\s("'*:：「（、。[])([^\s`"'()[\]「（、。：]{1,300}\.md)/gi;
const handoffHint = /hand-?off|handover|state|인수인계|引き?継/i;
const placeholder = /\{[^}/]*\}|<[^>/]*>|\$\w+|\*+/g;

/** Whether a file's name marks it as a handoff, with or without a desk. */
export function isHandoffName(file: string): boolean {
  return handoffName.test(nameOf(file)) && !otherName.test(nameOf(file));
}

export function mayNameHandoff(body: string): boolean {
  return [...body.matchAll(/\.md/gi)].some(({ index }) => {
    const before = body.slice(Math.max(0, index - 300), index);
    return handoffHint.test(before.slice(before.lastIndexOf('\n') + 1).normalize());
  });
}

/** Each mention of a handoff that may be this desk's. Its own `@` line makes the others needless. */
export function mentionsIn(folder: string, desk: DeskFile): Mention[] {
  if (!mayNameHandoff(desk.body)) return [];
  const isOwn = ({ target }: Pick<Mention, 'target'>): boolean => bearsName(folder, desk, target);
  const imported = importsOf(folder, desk.file, desk.body).map((target): Mention => ({
    target,
    source: 'import',
    isClear: true,
  }));
  const inProse = desk.body
    .split(/\n|(?<=[.!?])\s|。/)
    .filter((sentence) => handoffHint.test(sentence.normalize()))
    .flatMap((sentence) => mentionsInProse(folder, desk, sentence));
  const mentions = [...imported, ...inProse]
    .filter(
      ({ target }) =>
        isHandoffName(target.file) &&
        !template.test(withoutOwnName(desk, shownPath(folder, target.file))) &&
        !isAnothers(folder, desk, target),
    )
    .map((one) => ({ ...one, isClear: one.isClear && isPlain(desk, one.target) }))
    .sort((a, b) => Number(isOwn(b)) - Number(isOwn(a)));
  const own = mentions.filter((one) => one.source === 'import' && one.isClear && isOwn(one));
  return own.length > 0 ? own : mentions;
}

function mentionsInProse(folder: string, desk: DeskFile, sentence: string): Mention[] {
  return [...sentence.matchAll(pathInProse)].flatMap(({ 1: quoted, 2: bare = '', index }) => {
    const word = (quoted ?? bare).replace(/^\**[@＠]?/, '');
    if (word.includes('://') || !handoffHint.test(word.normalize())) return [];
    const found = quoted ? undefined : fileEnding(desk.cwd, sentence.slice(0, index) + bare);
    const written = found ?? word.replace(placeholder, segmentFor(stemOf(desk.ownName)));
    const target = resolvePath(folder, desk.file, written);
    // A pattern, a command or a bare "STATE.md" is a way of speaking, unless the file is really there.
    const isPath = written === word && /^\S*[/\\]\S*$/.test(word);
    // An `@` path has been read already, by the rules for those.
    const isImport = !quoted && /[@＠]/.test(bare) && target.status === 'missing';
    if (target.status === 'missing' && (!isPath || isImport)) return [];
    // Where a path starts is unsure in Japanese, which leaves no space before it.
    const isWhole = target.status !== 'missing' || !!quoted || !/^[^/\\]*[ぁ-ん]/.test(word);
    const isDoubted = !bearsName(folder, desk, target) && doubt.test(sentence.normalize());
    return { target, source: 'prose' as const, isClear: isWhole && !isDoubted };
  });
}

/** The longest end of `text` that is a file. A path may hold spaces, and Japanese leaves none before it. */
function fileEnding(cwd: string, text: string): string | undefined {
  const tail = text.slice(-120);
  return [...tail.matchAll(/(?<![\w./\\-])[\p{L}\p{N}.]/gu)]
    .map(({ index }) => tail.slice(index))
    .find((ending) => existsSync(path.resolve(cwd, ending)));
}

/** `design-handoff.md` says more, and may be anything. */
function isPlain(desk: DeskFile, { file, status }: Target): boolean {
  const name = nameOf(file);
  return (
    status !== 'ambiguous' && (plainName.test(name) || plainName.test(withoutOwnName(desk, name)))
  );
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

function nameOf(written: string): string {
  return path.win32.basename(written).normalize();
}
