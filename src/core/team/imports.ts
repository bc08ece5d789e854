import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { isInside, realPath } from '../../base/paths';
import { spellingsOf } from '../../base/unicode';

/** A path as it stands in a text. For an `@` line, the range includes the `@`. */
export interface Mention {
  written: string;
  /** Counted from 1. */
  line: number;
  /** Offsets in the text. */
  start: number;
  end: number;
}

/** Where a written path leads. `file` is a real path. */
export type Target = {
  file: string;
  /** It lies outside the workspace, perhaps through a link, and so needs the user's consent. */
  isOutside: boolean;
} & (
  | { status: 'found' | 'missing' }
  /** An absolute path of another machine that fits one file of the workspace. */
  | { status: 'relocated' }
  /** An absolute path of another machine that fits several. */
  | { status: 'ambiguous'; candidates: string[] }
);

export type Import = Mention & Target;

const fence = /^[ \t>]*(`{3,}|~{3,})/;
const wholeLine = /^(\s*(?:[-*+]\s+)?)@((?:(?!\.\w+\s)[^@`]){1,500}\.(?:md|txt))\s*$/i;
// Korean and Japanese put a particle straight after the name, so a space need not follow.
const inProse = /(?<![\w`@/.-])@(?!\s)([^`@<>"]{1,500}?\.[a-z][a-z\d]{0,7})(?![\w/\\(-]|\.\w)/gi;
/** Nothing in it could be the end of a mention and the start of other words. */
const oneWord = /^(?:[^\s()']|\([^\s()']*\))+$/;
const looksLikeFile = /[/\\]|\.(?:md|markdown|txt|json|ya?ml|csv|toml)$/i;
/** Most `@` are decorators, addresses and names, and this spares reading such a text line by line. */
const mayImport = /@[^@`\n]{0,510}?(?:[/\\]|\.(?:md|markdown|txt|json|ya?ml|csv|toml))/i;
const absolute = /^(?:[/\\]|[a-z]:[/\\])/i;

type PathTest = (written: string) => boolean;

/** The `@path` mentions of a Markdown text, code aside. `isPath` settles those that may be mere words. */
export function findImports(typed: string, isPath: PathTest = () => false): Mention[] {
  // A Japanese keyboard types the full-width sign.
  const text = typed.replaceAll('＠', '@');
  if (!text.includes('@') || !mayImport.test(text)) return [];
  const mentions: Mention[] = [];
  let openFence: string | undefined;
  let offset = 0;
  for (const [index, line] of text.split(/\n|\r(?!\n)/).entries()) {
    const mark = fence.exec(line)?.[1];
    if (openFence) openFence = mark?.startsWith(openFence) ? undefined : openFence;
    else if (mark) openFence = mark;
    else if (line.includes('@')) {
      for (const [column, written] of importsOnLine(line, isPath)) {
        const start = offset + column;
        mentions.push({ written, line: index + 1, start, end: start + written.length + 1 });
      }
    }
    offset += line.length + 1;
  }
  return mentions;
}

function importsOnLine(line: string, isPath: PathTest): [column: number, written: string][] {
  const [, lead, written] = wholeLine.exec(line) ?? [];
  // A path that has a line to itself may hold spaces, though not before its first folder.
  if (lead !== undefined && written && /^\S*(?:[/\\]|$)/.test(written)) {
    return [[lead.length, written]];
  }
  const prose = line.replace(/`[^`]*`/g, (code) => ' '.repeat(code.length));
  return [...prose.matchAll(inProse)]
    .map((match): [number, string] => [match.index, match[1] ?? ''])
    .filter(([, found]) => looksLikeFile.test(found) && (oneWord.test(found) || isPath(found)));
}

/** The `@` imports in `text`, which is that of the file `from`, with where each leads. */
export function importsOf(folder: string, from: string, text: string): Import[] {
  const exists: PathTest = (written) => resolvePath(folder, from, written).status !== 'missing';
  // Of a file that is yet to be made, the folder with the space in its name is proof enough.
  const isPath: PathTest = (written) =>
    exists(written) || exists(written.replace(/[/\\][^\s()']*$/, ''));
  return findImports(text, isPath).map((mention) => ({
    ...mention,
    ...resolvePath(folder, from, mention.written),
  }));
}

/** Follows a path written in the file `from`. A relative one starts at `folder`, or beside `from`. */
export function resolvePath(folder: string, from: string, written: string): Target {
  const at = (file: string): Pick<Target, 'file' | 'isOutside'> => {
    const real = realOrAsWritten(file);
    return { file: real, isOutside: !isInside(folder, real) };
  };
  const wanted = written.replaceAll('\\', '/').replace(/^~(?=\/)/, () => homedir());

  if (!absolute.test(wanted)) {
    const definedIn = /^(.*)[/\\]\.claude[/\\]/.exec(from)?.[1] ?? folder;
    // A project's desk runs in the project, so its paths start there.
    const inFolder = path.resolve(isInside(folder, definedIn) ? definedIn : folder, wanted);
    const beside = path.resolve(path.dirname(from), wanted);
    const tries = wanted.startsWith('../') ? [beside, inFolder] : [inFolder, beside];
    const [found] = existing([...tries, path.resolve(definedIn, wanted)]);
    return { ...at(found ?? tries[0] ?? inFolder), status: found ? 'found' : 'missing' };
  }

  if (path.isAbsolute(wanted)) {
    const [found] = existing([wanted]);
    if (found) return { ...at(found), status: 'found' };
    if (isInside(folder, wanted)) return { ...at(wanted), status: 'missing' };
  }
  const places = placesInFolder(folder, wanted);
  const [first, ...others] = existing(places);
  if (!first) return { ...at(places[0] ?? path.resolve('/', wanted)), status: 'missing' };
  if (others.length === 0) return { ...at(first), status: 'relocated' };
  const candidates = [first, ...others].map(realOrAsWritten);
  return { ...at(first), status: 'ambiguous', candidates };
}

/** Where another machine's path may lie in `folder`: each tail that starts at one of its entries. */
function placesInFolder(folder: string, foreign: string): string[] {
  const parts = foreign.normalize().split('/').filter(Boolean);
  const tail = (start: number): string => path.join(folder, ...parts.slice(start));
  const afterOwnName = parts.lastIndexOf(path.basename(folder).normalize(), -2) + 1;
  if (afterOwnName > 0 && existing([tail(afterOwnName)]).length > 0) return [tail(afterOwnName)];
  const places = parts
    .slice(0, -1)
    .flatMap((part, start) => (existing([path.join(folder, part)]).length ? [tail(start)] : []));
  if (places.length > 0) return places;
  // The bare name counts only when no folder fits, or a missing handoff would become another's.
  return afterOwnName > 0 ? [tail(afterOwnName)] : existing([tail(-1)]);
}

/** Those that exist, each in the Unicode form in which the disk has it. */
function existing(files: string[]): string[] {
  return files.flatMap((file) => {
    return spellingsOf(file).find((form) => existsSync(form)) ?? [];
  });
}

/** A path that cannot be followed (a loop of links, a name too long) cannot be read either. */
function realOrAsWritten(file: string): string {
  try {
    return realPath(file);
  } catch {
    return file;
  }
}
