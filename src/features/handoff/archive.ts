import { rmSync } from 'node:fs';
import path from 'node:path';
import { entriesIn } from '../../base/folders';
import { WordReader } from '../../base/words/reader';
import type { Mask } from '../secrets';
import { t } from '@vscode/l10n';
import { Refusal } from '../../base/errors';
import { realPath } from '../../base/paths';
import { readText, writeText } from '../../base/text';
import { searchForm } from '../../base/unicode';
import { isUnsaved, UnsavedError } from '../../base/unsaved';
import { eolOf, headingOf, outlineOf } from './blocks';
import { indexMark } from './roles';
import { wordsOf } from './shorten';

export interface Passage {
  file: string;
  /** Counted from 1. */
  line: number;
  heading: string;
  text: string;
}

const maxPassageLength = 2000;

/** Where what leaves `handoff` on `day` goes: HANDOFF.archive.2026-03-02.md, beside it. */
export function archiveOf(handoff: string, day: string): string {
  return `${archivePrefix(handoff)}${day}.md`;
}

/** A handoff's archive files, newest first. */
export function archivesOf(handoff: string): string[] {
  const folder = path.dirname(handoff);
  const prefix = path.basename(archivePrefix(handoff)).normalize();
  return entriesIn(folder)
    .filter((entry) => entry.isFile() && entry.name.normalize().startsWith(prefix))
    .filter(({ name }) => /\.\d{4}-\d\d-\d\d\.md$/.test(name))
    .map(({ name }) => path.join(folder, name))
    .sort()
    .reverse();
}

/** Adds to an archive, and gives the text that was added. The caller holds the handoff's lock. */
export function addToArchive(archive: string, leaving: string): string {
  if (realPath(archive) !== archive) throw new Refusal(t('{0} is a link, not a file.', archive));
  if (isUnsaved(archive)) throw new UnsavedError(archive);
  const before = readText(archive) ?? '';
  const eol = eolOf(before || leaving);
  const entry = (before ? `${eol}---${eol}${eol}` : '') + leaving.replace(/(?<![\r\n])$/, eol);
  writeText(archive, before + entry);
  return entry;
}

/** Takes an entry back, if nothing was added after it. */
export function takeFromArchive(archive: string, entry: string): void {
  const text = readText(archive);
  if (!text?.endsWith(entry) || isUnsaved(archive)) return;
  if (text === entry) rmSync(archive);
  else writeText(archive, text.slice(0, -entry.length));
}

/** The blocks that hold the most words of `query`, and among those the newest. */
export function searchPassages(
  files: readonly string[],
  query: string,
  limit: number,
  mask: Mask,
): Passage[] {
  const words = wordsIn(searchForm(query));
  const count = (text: string): number => words.filter((word) => text.includes(word)).length;
  const found = files.flatMap((file) => {
    const text = readText(file) ?? '';
    if (count(searchForm(text)) === 0) return [];
    return outlineOf(mask(text)).blocks.flatMap((block) => {
      if (block.kind === 'heading' || block.text.includes(indexMark)) return [];
      const above = headingOf(block);
      const heading = above ? wordsOf(above) : '';
      const own = searchForm(block.text);
      const score =
        count(`${searchForm(heading)}\n${own}`) + (own.includes(searchForm(query)) ? 0.5 : 0);
      if (score === 0) return [];
      const start = Math.max(0, own.indexOf(words[0] ?? '') - maxPassageLength / 2);
      const excerpt = block.text.slice(start, start + maxPassageLength);
      return [{ score, passage: { file, line: block.line + 1, heading, text: excerpt } }];
    });
  });
  found.sort((a, b) => b.score - a.score);
  const best = Math.floor(found[0]?.score ?? 0);
  return found
    .filter(({ score }) => score >= best)
    .slice(0, limit)
    .map(({ passage }) => passage);
}

/** Japanese has no spaces, and Korean joins a particle to each word, which a search must drop. */
function wordsIn(query: string): string[] {
  const reader = new WordReader();
  const textsIn = (part: string): string[] => reader.read(part).map(({ text }) => text);
  const words = query
    .split(/\s+/)
    .flatMap((word) =>
      /[ぁ-ヿ一-鿿]/.test(word)
        ? [word, ...textsIn(word), ...(word.match(/\d+/g) ?? [])]
        : word.replace(/[가-힣]{3,}$/, (run) => textsIn(run)[0] ?? run),
    );
  return [...new Set(words)].filter(Boolean);
}

function archivePrefix(handoff: string): string {
  return `${handoff.replace(/\.(?:md|markdown|txt)$/i, '')}.archive.`;
}
