import { EventEmitter } from 'node:events';
import { existsSync, mkdirSync } from 'node:fs';
import path from 'node:path';
import { t } from '@vscode/l10n';
import { repositoryRoot } from '../../../base/git';
import { isInside, shortHash, slug } from '../../../base/paths';
import type { Notices } from '../../../core/needs/notices';
import type { Office } from '../../../core/office/office';
import { usesWorktrees } from '../../../core/team/definition';
import { findDesk } from '../../../core/team/names';
import type { Desk } from '../../../core/team/team';
import { WorktreePaths } from '../../../core/team/worktree-paths';
import { changesIn } from '../../changes';
import { ticketsIn, type Workplace, type Tracked, identityOf, type Card } from '../../queue';
import { borrowSetup } from '../borrowed';
import { Checkout } from '../checkout';
import { checkOut, remove, whyNoWorktree, type Contents } from '../lifecycle';
import { Pair } from '../pair';
import { worktreeNote } from '../prompts';
import { branchOf, worktreeStore, type Worktree } from '../worktree';
import { Turns } from '../../../base/turns';

/** The office's worktrees: which ticket has which, and making and removing them. */
export class Worktrees extends EventEmitter<{ change: [] }> {
  readonly paths: WorktreePaths;
  private worktrees: Worktree[];
  private readonly turns = new Turns();
  private readonly notices: Notices;

  constructor(private readonly office: Office) {
    super();
    this.paths = new WorktreePaths(office.folder);
    this.worktrees = worktreeStore(office.folder).read().worktrees;
    this.notices = office.needs.notices('no-worktree');
    office.on('team', () =>
      this.notices.withdraw((name) => !isIsolated(findDesk(office.team, name))),
    );
  }

  all(): readonly Worktree[] {
    return this.worktrees;
  }

  /** A ticket keeps its worktree when its file is renamed. */
  of(ticket: Card): Worktree | undefined {
    const namesakes = this.worktrees.filter((worktree) => worktree.ticket === ticket.id);
    return namesakes.find((worktree) => this.ticketOf(worktree)?.state.ticket.file === ticket.file);
  }

  ticketOf({ ticket: id, identity }: Worktree): Tracked | undefined {
    const tickets = ticketsIn(this.office);
    const namesakes = tickets.context.lookUp(id);
    const found = namesakes.find((ticket) => identityOf(ticket) === identity) ?? namesakes[0];
    return found && tickets.in(found.file);
  }

  /** Runs `task` while nothing else is done to the worktree. */
  inTurn<T>(worktree: Worktree, task: (pair: Pair) => Promise<T>): Promise<T> {
    return this.turns.takeFor(worktree.name, () => task(this.pairOf(worktree)));
  }

  /** Gives `undefined` at once for a ticket that is done in its desk's own folder. */
  prepare(ticket: Card): Promise<Workplace | undefined> | undefined {
    const desk = findDesk(this.office.team, ticket.owner ?? '');
    const known = this.of(ticket);
    if (!known) return desk && isIsolated(desk) ? this.begin(ticket, desk) : undefined;
    // It may be cleared away before its turn comes.
    const reopen = async (): Promise<Workplace | undefined> =>
      this.worktrees.includes(known) ? this.open(known, ticket, desk) : undefined;
    return this.turns.takeFor(known.name, reopen).then((place) => place ?? this.prepare(ticket));
  }

  /** Makes sure that its folder is there, and gives it with the team's checkout. Call it in its turn. */
  async checkedOut(worktree: Worktree): Promise<Pair> {
    const formerPath = worktree.path;
    worktree.path = this.paths.copyOf(this.pairOf(worktree).team.top, worktree.name);
    const pair = this.pairOf(worktree);
    // Git can trip over a worktree that it is in the middle of adding.
    await this.turns.takeFor(pair.team.top, () => checkOut(pair, formerPath));
    return pair;
  }

  /** The folder of the team's that the worktree's desk works in. */
  cwdOf({ desk, repository }: Worktree): string {
    const top = path.resolve(this.office.folder, repository);
    const cwd = findDesk(this.office.team, desk)?.cwd ?? this.office.folder;
    return repositoryRoot(cwd) === top ? cwd : top;
  }

  async contentsOf({ own }: Pair): Promise<Contents> {
    if (!existsSync(own.top)) return { files: [], hasRepository: false };
    const { tracker } = changesIn(this.office);
    await tracker.look(own.top);
    const seen = [...tracker.snapshotOf(own.top).below(own.top)];
    return {
      files: seen.filter(([, { version }]) => version.kind !== 'folder').map(([file]) => file),
      hasRepository: seen.some(([, { skipped }]) => skipped === 'history'),
    };
  }

  /** Call it in its turn. */
  async remove(pair: Pair): Promise<void> {
    const { worktree, team, own } = pair;
    await changesIn(this.office).forgetIn(worktree.ticket, own.top);
    await this.turns.takeFor(team.top, () => remove(pair));
    this.worktrees = this.worktrees.filter((other) => other !== worktree);
    this.store();
  }

  /** The worktree that a real path lies in. */
  around(file: string): Worktree | undefined {
    return this.worktrees.find((worktree) => isInside(worktree.path, file));
  }

  private async begin(ticket: Card, desk: Desk): Promise<Workplace | undefined> {
    const why = await whyNoWorktree(desk.cwd);
    const top = repositoryRoot(desk.cwd);
    if (why !== undefined || top === undefined) {
      const title = t(
        '{0} does its tickets in the folder itself, not in worktrees. {1}',
        desk.name,
        why ?? '',
      );
      this.notices.tell({ key: desk.name, desk: desk.name, title });
      return undefined;
    }
    this.notices.withdraw(desk.name);
    const { id, title } = ticket;
    // A ticket that is reopened gets the same folder, under which its conversation is stored.
    const mark = shortHash(`${this.office.folder}\n${identityOf(ticket)}`).slice(0, 6);
    const name = `${slug(id, 32) || 'ticket'}-${mark}`;
    const worktree: Worktree = {
      ...{ name, ticket: id, identity: identityOf(ticket), title, desk: desk.name },
      path: this.paths.copyOf(top, name),
      repository: path.relative(this.office.folder, top),
      target: await new Checkout(top).branch(),
      ...{ borrowed: {}, conflicts: [], state: 'working' },
    };
    // One that has outlasted its record may hold work, and is not made afresh.
    if (existsSync(worktree.path)) worktree.settledAt = 0;
    this.worktrees = [...this.worktrees, worktree];
    this.store();
    return this.turns.takeFor(name, () => this.open(worktree, ticket, desk));
  }

  private async open(worktree: Worktree, ticket: Card, desk: Desk | undefined): Promise<Workplace> {
    const pair = await this.checkedOut(worktree);
    pair.update({
      ...{ identity: identityOf(ticket), title: ticket.title, desk: desk?.name ?? worktree.desk },
      ...{ state: 'working', reason: undefined },
    });
    const cwd = this.cwdOf(worktree);
    await borrowSetup(pair, cwd);
    const folder = this.paths.copyOf(cwd, worktree.name);
    mkdirSync(folder, { recursive: true });
    return { folder, note: worktreeNote(branchOf(worktree), cwd) };
  }

  private pairOf(worktree: Worktree): Pair {
    return new Pair(this.office.folder, worktree, () => this.store());
  }

  private store(): void {
    worktreeStore(this.office.folder).write({ worktrees: this.worktrees });
    this.emit('change');
  }
}

function isIsolated(desk: Desk | undefined): boolean {
  return desk !== undefined && usesWorktrees(desk);
}
