import { EventEmitter } from 'node:events';
import { lstatSync, type Stats } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { messageOf } from '../../base/errors';
import { configFile } from '../../core/team/config';
import { loadTicket } from './board';
import type { Decision } from './decision';
import { loadDecisions } from './decisions';
import { indexById, type Lookup } from './blocks';
import { indexChildren, type Children } from './goals';
import { Layout } from './layout';
import type { Place } from './read-ticket';
import type { Ticket } from './ticket';
import { changeTicket, type Decide } from './write';

/** Starts watching. The listener gets no files where anything may have changed. */
export type Watch = (paths: string[], listener: (files?: string[]) => void) => { dispose(): void };

export interface TicketChange {
  file: string;
  before?: Ticket;
  after?: Ticket;
}

/** A folder's tickets and decisions, kept in step with the files. */
export class LiveBoard extends EventEmitter<{ tickets: [TicketChange[]]; other: [] }> {
  layout?: Layout;
  /** Why the queue cannot be read at all. */
  problem?: string;
  decisions: Decision[] = [];

  private readonly known = new Map<string, { ticket: Ticket; version: string }>();
  private index?: Lookup<Ticket>;
  private children?: Children<Ticket>;
  private watching?: { root?: string; watcher: { dispose(): void } };

  constructor(
    private readonly folder: string,
    private readonly watch: Watch,
  ) {
    super();
    this.rescan();
  }

  get tickets(): Ticket[] {
    return Array.from(this.known.values(), ({ ticket }) => ticket);
  }

  /** Indexes the tickets at the first question after a change. */
  readonly lookUp: Lookup<Ticket> = (id) => (this.index ??= indexById(this.tickets))(id);

  readonly childrenOf: Children<Ticket> = (goal) =>
    (this.children ??= indexChildren(this.tickets, this.lookUp))(goal);

  ticketIn(file: string): Ticket | undefined {
    return this.known.get(file)?.ticket;
  }

  /** Looks at every file, and reads those that have changed. */
  rescan(): void {
    const before = this.describeOther();
    let places: Place[] = [];
    try {
      this.layout = new Layout(this.folder);
      places = this.layout.list();
      this.decisions = loadDecisions(this.layout);
      this.problem = undefined;
    } catch (error) {
      this.problem = messageOf(error);
    }
    this.follow();

    const present = new Set(places.map(({ file }) => file));
    const gone = [...this.known.keys()].filter((file) => !present.has(file));
    this.announce([
      ...gone.flatMap((file) => this.put(file, undefined, '')),
      ...places.flatMap((place) => this.reread(place, false)),
    ]);
    if (this.describeOther() !== before) this.emit('other');
  }

  /** Takes in a change at once, ahead of the watcher. The paths are from the workspace folder. */
  refresh(files: readonly string[]): void {
    const places = files.flatMap((file) => this.layout?.placeOf(file) ?? []);
    this.announce(places.flatMap((place) => this.reread(place, true)));
  }

  /** Like `changeTicket`, and this board has the change by the time that it returns. */
  async change({ file }: Ticket, decide: Decide): Promise<Ticket> {
    const changed = await changeTicket(this.folder, file, decide);
    this.refresh([file, changed.file]);
    return changed;
  }

  dispose(): void {
    this.watching?.watcher.dispose();
    this.removeAllListeners();
  }

  private follow(): void {
    const root = this.layout?.absolute(this.layout.root);
    if (this.watching && this.watching.root === root) return;
    this.watching?.watcher.dispose();
    const paths = [configFile(this.folder), ...(root === undefined ? [] : [root])];
    this.watching = { root, watcher: this.watch(paths, (files) => this.changed(files)) };
  }

  private changed(paths?: string[]): void {
    const layout = this.problem === undefined ? this.layout : undefined;
    const files = layout && paths?.map((file) => layout.relative(file));
    const isOnlyTickets = files?.every(
      (file) => layout && file.startsWith(`${layout.root}/`) && !file.startsWith(layout.decisions),
    );
    if (files && isOnlyTickets) this.refresh(files);
    else this.rescan();
  }

  private reread(place: Place, isKnownToDiffer: boolean): TicketChange[] {
    if (!this.layout) return [];
    const stats = statsOf(this.layout.absolute(place.file));
    const version = versionOf(stats);
    if (!isKnownToDiffer && this.known.get(place.file)?.version === version) return [];
    const ticket = loadTicket(this.layout, { ...place, isLink: stats?.isSymbolicLink() ?? true });
    // A ticket written by hand has no date, and still has an age.
    if (ticket) ticket.created ??= this.ticketIn(place.file)?.created ?? stats?.mtimeMs;
    return this.put(place.file, ticket, version);
  }

  private put(file: string, after: Ticket | undefined, version: string): TicketChange[] {
    const before = this.ticketIn(file);
    if (after) this.known.set(file, { ticket: after, version });
    else this.known.delete(file);
    const isSame = before && after ? isDeepStrictEqual(before, after) : before === after;
    if (!isSame) this.index = this.children = undefined;
    return isSame ? [] : [{ file, before, after }];
  }

  private announce(changes: TicketChange[]): void {
    if (changes.length > 0) this.emit('tickets', changes);
  }

  private describeOther(): string {
    return JSON.stringify([this.layout?.root, this.problem, this.decisions]);
  }
}

/** Whatever keeps a file from being looked at is reported when it is read. */
function statsOf(file: string): Stats | undefined {
  try {
    return lstatSync(file);
  } catch {
    return undefined;
  }
}

/** Changes with every write, even one that puts the modification time back. */
function versionOf(stats: Stats | undefined): string {
  return stats ? `${stats.ino} ${stats.size} ${stats.ctimeMs}` : '';
}
