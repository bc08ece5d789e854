import { randomInt } from 'node:crypto';
import { existsSync, mkdirSync, renameSync } from 'node:fs';
import path from 'node:path';
import { t } from '@vscode/l10n';
import { onceFree } from '../../base/busy';
import type { Day } from '../../base/day';
import { explained, InputError, Refusal } from '../../base/errors';
import { withFrontMatter } from '../../base/front-matter';
import { withLock } from '../../base/lock';
import { slug } from '../../base/paths';
import { createText, editText } from '../../base/text';
import { isUnsaved, UnsavedError } from '../../base/unsaved';
import { backlogConfig, backlogPage } from './backlog';
import { Board, maxTicketBytes } from './board';
import { withDescription } from './body';
import { computerId } from './computer';
import { withEdits, withNote, type FieldEdits, type Note } from './edit-ticket';
import { recordFinish } from './finishes';
import type { Layout } from './layout';
import { withClaim, type Change } from './lifecycle';
import { readTicket, type Place } from './read-ticket';
import type { Ticket } from './ticket';
import { spellStatus, statusOf, type Priority, type Status } from './vocabulary';

export interface NewTicket {
  title: string;
  owner?: string;
  priority?: Priority;
  blockedBy?: string[];
  parent?: string;
  due?: Day;
  doneWhen?: string;
  check?: string;
  heldUntil?: string;
  body?: string;
  by: string;
}

export type Decide = (ticket: Ticket, board: Board) => Change | undefined;

/** Letters that are not mistaken for digits, and digits that are not mistaken for letters. */
const letters = 'abcdefghjkmnpqrstuvwxyz';
const idCharacters = `${letters}23456789`;

export function createTicket(board: Board, { body = '', ...fields }: NewTicket): Ticket {
  const { layout } = board;
  const subfolders = layout.subfolders(layout.root);
  const home = subfolders.find((name) => name === 'tasks' || statusOf(name) === 'open');
  const folders = home === undefined ? [] : [home];
  const isInStatusFolder = home !== undefined && home !== 'tasks';
  const backlog = backlogConfig(layout);
  const { title, by } = fields;
  const status = isInStatusFolder
    ? undefined
    : spellStatus('open', backlog?.firstStatus, wordsOf(board));
  // To the millisecond, so that tickets added in one go keep their order.
  const created = new Date().toISOString();
  const { file, text } = createPage(layout, [layout.root, ...folders].join('/'), {
    name: title,
    idPrefix: backlog?.idPrefix,
    textFor: (id) => {
      const page = backlog
        ? backlogPage({ id, title, status, by, created }, body.trim())
        : withFrontMatter({ id, title, status }, body.trim() && `\n${body.trim()}\n`);
      return withEdits(page, { ...fields, created }, title);
    },
  });
  return readTicket(text, { file, folders });
}

/** Makes `<id>-<slug>.md`. The id is random, so branches and worktrees never hand out the same. */
export function createPage(
  layout: Layout,
  parent: string,
  page: { name: string; idPrefix?: string; textFor: (id: string) => string },
): { file: string; text: string } {
  const pick = (from: string): string => from.charAt(randomInt(from.length));
  for (;;) {
    const random = pick(letters) + Array.from({ length: 6 }, () => pick(idCharacters)).join('');
    const id = (page.idPrefix ?? '') + random;
    const file = `${parent}/${[id, slug(page.name)].filter(Boolean).join('-')}.md`;
    const text = page.textFor(id);
    try {
      if (createText(layout.inside(file), text)) return { file, text };
    } catch (error) {
      throw explained(error, parent);
    }
  }
}

export function boardLock(folder: string): string {
  return `queue:${folder}`;
}

/**
 * Changes one ticket. `decide` sees it as it is at the moment of writing, and no other Desks process
 * changes any ticket meanwhile: that is what makes a claim exclusive. It may throw to refuse.
 */
export function changeTicket(folder: string, reference: string, decide: Decide): Promise<Ticket> {
  return withLock(boardLock(folder), async () => {
    const board = new Board(folder);
    const found = board.require(reference);
    const place = board.layout.placeOf(found.file);
    if (found.problem !== undefined || !place) throw new InputError(found.problem);
    try {
      const ticket = await rewrite(board, place, (current) => {
        const change = decide(current, board);
        return change && withClaim(current, change, () => computerId(folder), Date.now());
      });
      if (ticket.status === 'done' && found.status !== 'done') recordFinish(folder, ticket);
      return ticket;
    } catch (error) {
      throw explained(error, found.file);
    }
  });
}

async function rewrite(board: Board, place: Place, decide: Decide): Promise<Ticket> {
  const { layout } = board;
  let destination = place;
  const text = await editText(layout.inside(place.file), (before) => {
    if (before === undefined) throw new Refusal(t('{0} has just been removed.', place.file));
    const ticket = readTicket(before, place);
    if (ticket.problem) throw new InputError(ticket.problem);
    const { status = ticket.status, fields, description, note } = decide(ticket, board) ?? {};
    const known = statusOf(status);
    const isMoved = status !== ticket.status;
    const statusFolder = isMoved && known && folderFor(known, before, place, layout);
    destination = statusFolder || place;

    const word = (): string =>
      known ? spellStatus(known, ticket.statusWord, wordsOf(board)) : status;
    const edits = { status: isMoved && !statusFolder ? word() : undefined, ...fields };
    const reworded = description ? withDescription(before, description) : before;
    const edited = withEdits(reworded, edits, place.file);
    const notes = [formerReason(ticket, fields), note].filter((one) => one !== undefined);
    const after = notes.reduce((all, one) => withNote(all, one, Date.now()), edited);
    if (Buffer.byteLength(after) <= maxTicketBytes) return after;
    throw new InputError(t('{0} would be larger than the limit of 1 MiB.', place.file));
  });

  if (destination !== place) {
    const [from, to] = [layout.absolute(place.file), layout.inside(destination.file)];
    if (isUnsaved(from)) throw new UnsavedError(from);
    mkdirSync(path.dirname(to), { recursive: true });
    onceFree(() => renameSync(from, to));
  }
  return readTicket(text, destination);
}

/** A reason that was written by hand is nowhere else, so it goes to the log as its field goes. */
function formerReason({ blockedReason, body }: Ticket, edits: FieldEdits = {}): Note | undefined {
  const isKept = edits.blockedReason === undefined || edits.blockedReason === blockedReason;
  if (!blockedReason || isKept || body.includes(blockedReason)) return undefined;
  return { by: 'office', text: t('It was blocked: {0}', blockedReason) };
}

/** Where a ticket goes whose folder alone tells its status. `undefined` means: write the field. */
function folderFor(status: Status, text: string, place: Place, layout: Layout): Place | undefined {
  const depth = place.folders.findLastIndex(statusOf);
  if (depth < 0 || readTicket(text, { ...place, folders: [] }).statusWord) return undefined;
  const siblings = layout.subfolders([layout.root, ...place.folders.slice(0, depth)].join('/'));
  const name =
    siblings.find((sibling) => statusOf(sibling) === status) ??
    spellStatus(status, place.folders[depth], siblings);
  const folders = place.folders.with(depth, name);
  const file = [layout.root, ...folders, path.basename(place.file)].join('/');
  return existsSync(layout.absolute(file)) ? undefined : { file, folders };
}

function wordsOf(board: Board): string[] {
  return board.sample().flatMap(({ statusWord }) => statusWord ?? []);
}
