import { t } from '@vscode/l10n';
import { messageOf } from '../../base/errors';
import { isInside, shortHash, shownPath } from '../../base/paths';
import { readText, withoutBom } from '../../base/text';
import { joinBriefing } from '../../core/desk/briefing-changes';
import type { Desk } from '../../core/team/team';
import { notesFileOf } from '../../core/team/notes-file';
import { archivesOf } from './archive';
import { outlineOf } from './blocks';
import { conflictLine } from './checks';
import { compose } from './compose';
import { RemovedRules } from './removed-rules';
import { importsOf, type Import } from '../../core/team/imports';
import { handoffOf, isAllowedOutside } from '../../core/team/handoff-file';
import { planWithin } from './plan';
import { binding, readingOf, type Reading } from './roles';
import { excerptOf, rulesIn } from './rules';
import { budgetOrDefault, countCharacters, plainOf, readHandoff } from './size';
import { waitingUpdates } from './waiting';

/** Something about a desk's memory that the user should hear or decide. */
export type Trouble =
  | { kind: 'ambiguous'; candidates: string[] }
  | { kind: 'outside'; file: string }
  | { kind: 'missing'; written: string }
  | { kind: 'unreadable'; file: string; cause: string }
  | { kind: 'conflict'; file: string; line: number }
  | { kind: 'cut'; file: string; characters: number; loaded: number };

export interface Memory {
  /** One for each file, the handoff first, as the model gets them. */
  parts: { title: string; text: string }[];
  troubles: Trouble[];
}

interface Source {
  file: string;
  title: string;
  text: string;
  /** What the desk is told about this file, before its text. */
  notes: string[];
}

/** A text in two parts: what the desk is told, and what there is no room for. */
interface Fit {
  shown: string;
  rest: string;
}

const leastRoom = 30_000;
const mostRoom = 90_000;
const maxFiles = 50;
const maxDepth = 5;

/** A desk's handoff, every `@` file of its definition and its `memory` notes, as they are now. It never throws for a file. */
export function memoryOf(folder: string, desk: Desk): Memory {
  const troubles: Trouble[] = [];
  const sources = gather(folder, desk, troubles);
  const parts = fitAll(folder, sources).map(({ file, title, text, notes, shown }) => {
    if (shown === text) return { title, text: [...notes, text].join('\n\n').trim() };
    const [characters, loaded] = [countCharacters(text), countCharacters(shown)];
    troubles.push({ kind: 'cut', file, characters, loaded });
    const note = `[Desks] This file is too long to load whole: here are ${loaded} of its ${characters} characters, prohibitions and open items first. Search or read the file for the rest.`;
    return { title, text: [...notes, note, shown].join('\n\n').trim() };
  });
  return { parts, troubles };
}

/** What a desk is not told of its memory: the part of each file that did not fit, then the archives, newest first. */
export function leftOutOf(folder: string, desk: Desk): { file: string; text: string }[] {
  const sources = fitAll(folder, gather(folder, desk, []));
  const archives = sources
    // A file that was not loaded may be one that the user has not allowed.
    .flatMap(({ file, text }) => (text ? archivesOf(file) : []))
    .map((file) => ({ file, text: readOrNothing(file) }));
  return [...sources.map(({ file, rest }) => ({ file, text: rest })), ...archives].filter(
    ({ text }) => text,
  );
}

/** The prohibitions and pinned blocks that bind a desk: those of its memory, then of its instructions. */
export function rulesOf(folder: string, desk: Desk): string {
  const notes = gather(folder, desk, []).filter(({ file }) => isMarkdown(file));
  return [...notes.map(({ text }) => text), desk.body]
    .map((text) => excerptOf(rulesIn(readingOf(text))).trim())
    .filter(Boolean)
    .join('\n\n');
}

/** Tells whether a memory has changed, without the work of fitting long files into their room. */
export function memoryVersion(folder: string, desk: Desk): string {
  return shortHash(JSON.stringify(gather(folder, desk, [])));
}

/** The whole memory of a desk as one text, for a subagent. */
export function memoryText(folder: string, desk: Desk): string {
  return joinMemory(memoryOf(folder, desk));
}

export function joinMemory({ parts }: Memory): string {
  return joinBriefing(parts);
}

function gather(folder: string, desk: Desk, troubles: Trouble[]): Source[] {
  const sources = new Map<string, Source>();
  const add = (file: string, title: string, isOutside: boolean, depth: number): Source => {
    const source: Source = {
      file,
      title: `${title}: ${shownPath(folder, file)}`,
      text: '',
      notes: [],
    };
    sources.set(file, source);
    const isAllowed = isOutside ? isAllowedOutside(folder, file) : true;
    if (isAllowed === undefined) troubles.push({ kind: 'outside', file });
    if (isAllowed) read(source, troubles);
    else
      source.notes.push(
        '[Desks] Not loaded: it is outside the workspace, and the user has not allowed it.',
      );
    // A desk writes its own handoff, so an `@` line there may bring in notes but never, say, a key.
    const nested = depth < maxDepth && isMarkdown(file) ? importsOf(folder, file, source.text) : [];
    follow(
      nested.filter((one) => isMarkdown(one.file) && one.status !== 'missing'),
      depth + 1,
    );
    return source;
  };
  const follow = (imports: Import[], depth: number): void => {
    for (const { file, written, status, isOutside } of imports) {
      if (sources.has(file)) continue;
      if (sources.size >= maxFiles) {
        troubles.push({
          kind: 'unreadable',
          file,
          cause: t('A desk loads at most {0} files.', maxFiles),
        });
      } else if (status === 'missing' || status === 'ambiguous') {
        troubles.push({ kind: 'missing', written });
        const notes = ['[Desks] Not loaded: no single file in the workspace has this path.'];
        sources.set(file, { file, title: `Imported: ${written}`, text: '', notes });
      } else add(file, 'Imported', isOutside, depth);
    }
  };

  const place = handoffOf(folder, desk);
  const waiting = waitingUpdates(folder, desk.name).map((update) => JSON.stringify(update));
  if (place.source === 'ambiguous') {
    troubles.push({ kind: 'ambiguous', candidates: place.candidates });
    for (const file of place.candidates) {
      add(file, 'Perhaps your handoff (the user has yet to say)', !isInside(folder, file), 1);
    }
  } else add(place.file, 'Your handoff', place.isOutside, 1);
  if (waiting.length > 0) {
    const note = `[Desks] These updates of yours are kept, and not yet in the file:\n${waiting.slice(-10).join('\n')}`;
    sources.get(place.file)?.notes.push(note);
  }
  follow(importsOf(folder, desk.file, desk.body), 1);
  const notesFile = notesFileOf(desk);
  if (notesFile && !sources.has(notesFile)) add(notesFile, 'Notes that you keep', false, maxDepth);
  for (const source of sources.values()) {
    if (!source.text && source.notes.length === 0) source.notes.push('It is empty so far.');
  }
  return [...sources.values()];
}

function read(source: Source, troubles: Trouble[]): void {
  const { file } = source;
  try {
    source.text = withoutBom(readHandoff(file) ?? '')
      .normalize()
      .replace(/\r\n?/g, '\n');
  } catch (error) {
    troubles.push({ kind: 'unreadable', file, cause: messageOf(error) });
    source.notes.push(`[Desks] Not loaded: ${messageOf(error)}`);
  }
  const line = conflictLine(source.text);
  const restored = new RemovedRules(file).restored(source.text);
  if (restored !== source.text) {
    source.text = restored;
    source.notes.push(
      "[Desks] Some prohibitions or pinned blocks below were taken out of this file without the user's consent. They still bind you.",
    );
  }
  if (line === undefined) return;
  troubles.push({ kind: 'conflict', file, line });
  source.notes.push(
    '[Desks] This file has an unresolved merge conflict. Obey the prohibitions on both of its sides.',
  );
}

function fitAll(folder: string, sources: Source[]): (Source & Fit)[] {
  const room = Math.min(mostRoom, Math.max(leastRoom, 3 * budgetOrDefault(folder)));
  const rooms = share(sources, room);
  return sources.map((source, at) => ({ ...source, ...fitted(source, rooms[at] ?? 0) }));
}

/** Each file first gets room for what binds the desk. The rest is shared evenly, smallest first. */
function share(sources: Source[], room: number): number[] {
  const sizes = sources.map(({ text }) => countCharacters(text));
  if (sizes.reduce((sum, size) => sum + size, 0) <= room) return sizes;
  let left = room;
  const rooms = sources.map(({ file, text }, at) => {
    const need = isMarkdown(file) ? sizeOfBinding(readingOf(text)) : 0;
    const given = Math.min(need, left, sizes[at] ?? 0);
    left -= given;
    return given;
  });
  const wants = sizes.map((size, at) => ({ at, more: size - (rooms[at] ?? 0) }));
  for (const [rank, { at, more }] of wants.sort((a, b) => a.more - b.more).entries()) {
    const given = Math.min(more, Math.floor(left / (wants.length - rank)));
    rooms[at] = (rooms[at] ?? 0) + given;
    left -= given;
  }
  return rooms;
}

function sizeOfBinding(reading: Reading): number {
  const fates = reading.parts.map(({ role, floor }) => (binding.has(role) ? floor : 'archive'));
  return Math.ceil(1.1 * countCharacters(compose(reading, { fates, summaries: {} }).text));
}

function fitted({ file, text }: Source, room: number): Fit {
  if (countCharacters(text) <= room) return { shown: text, rest: '' };
  if (!isMarkdown(file)) {
    const shown = text.slice(0, room).replace(/[\uD800-\uDBFF]$/, '');
    return { shown, rest: text.slice(shown.length) };
  }
  // Notes written with no blank line between them are one huge block, which could only be dropped whole.
  const loosened = outlineOf(plainOf(text)).blocks.map(({ kind, text: own, gap }) =>
    kind !== 'code' && own.length > room / 4 ? own.replace(/\n\s*/g, '\n\n') + gap : own + gap,
  );
  const reading = readingOf(loosened.join(''));
  const { text: shown, leaving: rest } = compose(reading, planWithin(reading, room));
  return { shown, rest };
}

function readOrNothing(file: string): string {
  try {
    return readText(file) ?? '';
  } catch {
    return '';
  }
}

function isMarkdown(file: string): boolean {
  return /\.(?:md|markdown)$/i.test(file);
}
