import { existsSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { t } from '@vscode/l10n';
import { InputError } from '../../base/errors';
import { shownPath } from '../../base/paths';
import { Conversations, deskFolder } from '../../core/desk/conversations';
import type { Notice } from '../../core/needs/notices';
import type { Office } from '../../core/office/office';
import { perform, user } from '../../core/operation';
import { notesFileOf } from '../../core/team/notes-file';
import { changesIn } from '../changes';
import { copyNotes, moveHandoff, ownFilesOf } from '../handoff';
import { updateTicket } from '../queue';
import { unfinishedTicketsOf } from './belongings';
import { rememberFolder } from './folder';
import { isGone, knownDesksStore, successorsOf, withMissing, type KnownDesk } from './known-desks';
import { moveDesk, type Moved } from './operations';

export function joinRenames(office: Office): void {
  const goneDesks = new GoneDesks(office);
  const review = (): void => {
    try {
      goneDesks.review();
    } catch (error) {
      // A queue or a desks.json that cannot be read has a notice of its own.
      console.error(error);
    }
  };
  office.operations.handle(moveDesk, ({ from, to }) => goneDesks.move(from, to));
  office.on('team', review);
  review();
  rememberFolder(office.folder);
}

/** Desks that were renamed or deleted, and what they left. */
class GoneDesks {
  private readonly store: ReturnType<typeof knownDesksStore>;
  private known: KnownDesk[];
  /** Nobody need be asked about these. */
  private readonly moving = new Set<string>();

  constructor(private readonly office: Office) {
    this.store = knownDesksStore(office.state);
    this.known = this.store.read().desks;
  }

  review(known = this.known): void {
    const { folder, team, needs } = this.office;
    const present = team.desks.map((desk) => {
      const [handoff] = ownFilesOf(folder, desk);
      const { name, file } = desk;
      return { name, file, handoff, notes: notesFileOf(desk), reportsTo: desk.desk.reportsTo };
    });
    const desks = withMissing(present, known);
    const isNews = !isDeepStrictEqual(desks, this.known);
    this.known = desks;
    const gone = desks.filter((desk) => isGone(desk, team) && !this.moving.has(desk.name));
    needs.notices('gone-desk').show(gone.flatMap((desk) => this.noticeOf(desk) ?? []));
    if (isNews) this.store.write({ desks });
  }

  async move(from: string, to: string): Promise<Moved> {
    this.moving.add(from);
    try {
      return await this.passOn(from, to);
    } finally {
      this.moving.delete(from);
      this.review();
    }
  }

  /** The tickets go last, so that the desk has its memory when it begins them. */
  private async passOn(from: string, to: string): Promise<Moved> {
    const { folder, roster } = this.office;
    if (this.office.reloadTeam().desks.some(({ name }) => name === from)) {
      throw new InputError(t('{0} is still on the team. Rename or delete it first.', from));
    }
    const successor = this.office.definition(to);
    this.review();
    const gone = this.known.find(({ name }) => name === from);
    if (!gone && this.ticketsOf(from).length === 0) {
      throw new InputError(t('No desk named "{0}" has left anything here.', from));
    }
    await roster.desk(from).stop();

    const left = gone && this.stranded(gone, 'handoff');
    const handoff = left && shownPath(folder, await moveHandoff(folder, left, successor));
    const notes = gone && this.stranded(gone, 'notes');
    if (notes) await copyNotes(folder, notes, successor);
    const [old, next] = [roster.desk(from), roster.desk(successor.name)];
    const conversation = next.conversations.takeOver(old.conversations);
    if (conversation) next.history.takeOver(old.history);
    const keyOf = (key: string): string =>
      key === old.conversations.standing ? next.conversations.standing : key;
    this.office.exchanges.passOn(from, successor.name, keyOf);
    this.office.needs.passOn(from, successor.name);
    next.renew();
    await changesIn(this.office).passOn(from, successor.name, keyOf);
    const tickets = this.ticketsOf(from);
    for (const id of tickets) {
      await perform(updateTicket, { id, owner: successor.name }, { folder, caller: user });
    }
    this.forget(from);
    return { tickets, handoff, conversation };
  }

  private forget(desk: string): void {
    this.review(this.known.filter(({ name }) => name !== desk));
  }

  private ticketsOf(desk: string): string[] {
    return unfinishedTicketsOf(this.office.folder, desk).map(({ id }) => id);
  }

  private stranded(gone: KnownDesk, kind: 'handoff' | 'notes'): string | undefined {
    const file = gone[kind];
    const isInUse = this.known.some((desk) => !desk.newcomers && desk[kind] === file);
    return file !== undefined && !isInUse && existsSync(file) ? file : undefined;
  }

  private noticeOf(gone: KnownDesk): Notice | undefined {
    const { folder, state, team } = this.office;
    const { name } = gone;
    const memory = [this.stranded(gone, 'handoff'), this.stranded(gone, 'notes')].flatMap((file) =>
      file ? shownPath(folder, file) : [],
    );
    const conversations = new Conversations(deskFolder(state, name));
    const hasTalked = conversations.sessionOf(conversations.standing) !== undefined;
    const titles = unfinishedTicketsOf(folder, name).map(({ title }) => title);
    const facts = [
      { label: t('Unfinished tickets'), text: titles.join(', ') },
      { label: t('Handoff'), text: memory.join(', ') },
      { label: t('Conversation'), text: hasTalked ? t('Yours with {0}', name) : '' },
    ].filter(({ text }) => text !== '');
    if (facts.length === 0) return undefined;
    const moves = successorsOf(gone, team).map((to) => ({
      id: `move:${to}`,
      label: t('Move to {0}', to),
      approves: true,
      act: () => this.move(name, to),
    }));
    return {
      key: name,
      desk: '',
      title: t('{0} has left the team. Move its tickets, handoff and conversation?', name),
      facts,
      choices: [
        ...moves,
        { id: 'leave', label: t('Leave Them'), approves: false, act: () => this.forget(name) },
      ],
    };
  }
}
