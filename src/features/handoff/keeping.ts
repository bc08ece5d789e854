import { existsSync } from 'node:fs';
import path from 'node:path';
import { t } from '@vscode/l10n';
import { dayOf } from '../../base/day';
import { messageOf, Refusal } from '../../base/errors';
import { withLock } from '../../base/lock';
import { shownPath } from '../../base/paths';
import { createText, editText } from '../../base/text';
import { isUnsaved, UnsavedError } from '../../base/unsaved';
import type { Desk, Team } from '../../core/team/team';
import { conflictLine } from './checks';
import { newHandoff, withDate } from './edits';
import { importsOf } from '../../core/team/imports';
import { handoffOf, isAllowedOutside } from '../../core/team/handoff-file';
import { bearsName } from '../../core/team/handoff-naming';
import { readingOf } from './roles';
import { readHandoff } from './size';
import { updated } from './update';
import { waitingStore, type Update } from './waiting';
import { languageOf } from './wording';

/** The handoff cannot be written until the user has done something. */
class HeldUp extends Refusal {}

const maxWaiting = 200;
const lessonsName = /lesson|learning|교훈|教訓|学び/i;
/** Writing a handoff needs no permission, so it may not be a file that instructs or configures. */
const notForHandoffs =
  /(?:^|\/)(?:\.git\/|\.claude\/(?!agent-memory)|(?:claude(?:\.local)?|agents)\.md$)/i;

/** The file that a desk may write as its handoff. Says why, if there is none. */
export function writableHandoff(folder: string, desk: Desk): string {
  const { file, source, isOutside } = handoffOf(folder, desk);
  if (source === 'ambiguous') {
    throw new HeldUp(t('It is not clear which file is the handoff of {0}.', desk.name));
  }
  if (isOutside && !isAllowedOutside(folder, file)) {
    throw new HeldUp(t('{0} is outside the workspace, and needs your consent.', file));
  }
  const shown = shownPath(folder, file).replaceAll('\\', '/');
  if (!/\.(?:md|markdown)$/i.test(shown) || notForHandoffs.test(shown)) {
    throw new HeldUp(t('{0} cannot be a handoff. Choose a Markdown file outside .claude.', shown));
  }
  return file;
}

/** What a desk may write with no prompt: its handoff, then its own lessons. Empty while that is unclear. */
export function ownFilesOf(folder: string, desk: Desk): string[] {
  try {
    const lessons = lessonsFilesOf(folder, desk).filter(({ isOwn }) => isOwn);
    return [writableHandoff(folder, desk), ...lessons.map(({ file }) => file)];
  } catch (error) {
    if (error instanceof HeldUp) return [];
    throw error;
  }
}

/** Makes a desk's handoff from the template, unless it is there. */
export function ensureHandoff(folder: string, desk: Desk): string {
  const file = writableHandoff(folder, desk);
  if (!existsSync(file)) createText(file, templateFor(desk));
  return file;
}

/** The lessons files that a definition imports, each marked if it is this desk's alone. */
export function lessonsFilesOf(folder: string, desk: Desk): { file: string; isOwn: boolean }[] {
  const beside = path.dirname(handoffOf(folder, desk).file);
  return importsOf(folder, desk.file, desk.body)
    .filter(({ status, isOutside }) => status !== 'ambiguous' && !isOutside)
    .map(({ file }) => ({ file, shown: shownPath(folder, file) }))
    .filter(
      ({ shown }) =>
        lessonsName.test(shown) && shown.endsWith('.md') && !notForHandoffs.test(shown),
    )
    .map(({ file }) => ({
      file,
      isOwn:
        bearsName(folder, desk, { file }) ||
        (path.dirname(file) === beside && bearsName(folder, desk, { file: beside })),
    }));
}

/**
 * Writes a desk's update. If the file cannot be written just now, the update is kept for
 * `applyWaiting`, and the reason is given.
 */
export function keepUpdate(
  folder: string,
  desk: Desk,
  update: Update,
): Promise<string | undefined> {
  const store = waitingStore(folder);
  return withLock(store.file, async () => {
    const { updates } = store.read();
    const earlier = updates.filter((each) => each.desk === desk.name);
    const others = updates.filter((each) => each.desk !== desk.name);
    let written = 0;
    try {
      for (const each of earlier) {
        await write(folder, desk, each.update, true);
        store.write({ updates: [...others, ...earlier.slice(++written)] });
      }
      await write(folder, desk, update, false);
      return undefined;
    } catch (error) {
      if (!isHeldUp(error)) throw error;
      if (earlier.length - written >= maxWaiting) {
        throw new Refusal(
          t(
            '{0} updates already wait, so this one was not kept. {1}',
            maxWaiting,
            messageOf(error),
          ),
        );
      }
      store.write({ updates: [...others, ...earlier.slice(written), { desk: desk.name, update }] });
      return messageOf(error);
    }
  });
}

/** Writes the updates that were kept. Gives the desks whose updates must wait on. */
export async function applyWaiting(team: Team): Promise<string[]> {
  const store = waitingStore(team.folder);
  if (store.read().updates.length === 0) return [];
  return withLock(store.file, async () => {
    const { updates } = store.read();
    const held = new Set<string>();
    let left = updates;
    for (const each of updates) {
      const desk = team.desks.find(({ name }) => name === each.desk);
      if (!desk || held.has(desk.name)) continue;
      try {
        await write(team.folder, desk, each.update, true);
        left = left.filter((other) => other !== each);
        store.write({ updates: left });
      } catch (error) {
        if (!isHeldUp(error)) console.error('Desks cannot update a handoff yet:', error);
        held.add(desk.name);
      }
    }
    return [...held];
  });
}

/** Sets the date of a handoff that was changed by other means. */
export async function refreshDate(file: string): Promise<void> {
  if (!existsSync(file) || isUnsaved(file)) return;
  await editText(file, (text = '') => (conflictLine(text) ? text : dated(text, dayOf(Date.now()))));
}

export function dated(text: string, day: string): string {
  return withDate(readingOf(text), day);
}

function isHeldUp(error: unknown): boolean {
  return error instanceof HeldUp || error instanceof UnsavedError;
}

function templateFor(desk: Desk): string {
  return newHandoff(desk.name, dayOf(Date.now()), languageOf(`${desk.description}\n${desk.body}`));
}

async function write(folder: string, desk: Desk, update: Update, isLate: boolean): Promise<void> {
  const handoff = writableHandoff(folder, desk);
  const { lessons = [], ...rest } = update;
  const lessonsFile =
    lessons.length > 0 && lessonsFilesOf(folder, desk).find(({ isOwn }) => isOwn)?.file;
  const edits: [string, Update][] = lessonsFile
    ? [
        [handoff, rest],
        [lessonsFile, { lessons }],
      ]
    : [[handoff, update]];
  for (const [file, part] of edits.filter(([, each]) => Object.keys(each).length > 0)) {
    await editText(file, () => {
      const text = readHandoff(file) || (file === handoff ? templateFor(desk) : '');
      const line = conflictLine(text);
      if (line === undefined) return updated(text, part, dayOf(Date.now()), isLate);
      throw new HeldUp(t('{0} has a merge conflict at line {1}. Resolve it first.', file, line));
    });
  }
}
