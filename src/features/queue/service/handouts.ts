import { randomUUID } from 'node:crypto';
import path from 'node:path';
import { groupBy } from '../../../base/groups';
import { Log } from '../../../base/log';
import { WriteQueue } from '../../../base/write-queue';
import type { LiveDesk } from '../../../core/desk/desk';
import type { Work } from '../../../core/desk/work';
import type { Office } from '../../../core/office/office';
import {
  dueEndings,
  endingOf,
  handoutSchema,
  withTickets,
  type HandedOut,
  type Handout,
} from '../handouts';
import type { LiveBoard } from '../live-board';
import { theUser, type Card } from '../ticket';

/** What one conversation is to hear. */
export interface Hearing extends Pick<Handout, 'desk' | 'conversation' | 'subject'> {
  workId: string;
  endings: HandedOut[];
  /** It was told them already, but the office ended before it had acted on them. */
  isCutShort: boolean;
}

/** Keeps who handed out which ticket, and what they have been told, in private state. */
export class Handouts {
  private readonly log: Log<typeof handoutSchema>;
  private readonly byId: Map<string, Handout>;
  private readonly writes = new WriteQueue();

  constructor(
    { state, lifetime }: Office,
    private readonly board: LiveBoard,
  ) {
    this.log = new Log(path.join(state, 'handouts.jsonl'), handoutSchema);
    this.byId = new Map(Array.from(this.log.read(), (handout) => [handout.id, handout]));
    lifetime.onClose(() => this.writes.flush());
  }

  add({ id, owner, parent }: Card, desk: LiveDesk, work: Work): void {
    if (this.byId.has(id) || (owner === theUser && parent === undefined)) return;
    const conversation = placeOf(desk, work);
    const subject = conversation === undefined ? undefined : work.message.subject;
    this.save({ id, desk: desk.name, work: work.id, conversation, subject, timesTold: 0 });
  }

  /** What this conversation of this desk's has handed out. */
  of(desk: string, conversation: string | undefined): HandedOut[] {
    const own = [...this.byId.values()].filter(
      (handout) => handout.desk === desk && handout.conversation === conversation,
    );
    return withTickets(own, this.board.lookUp);
  }

  /** The conversations that should be woken now. */
  due(): Hearing[] {
    const all = withTickets(this.byId.values(), this.board.lookUp);
    const groups = groupBy(all, ({ handout }) => `${handout.desk}\n${handout.conversation ?? ''}`);
    return [...groups.values()].flatMap((group): Hearing[] => {
      const cutShort = group.filter(({ handout }) => handout.toldIn !== undefined);
      const isCutShort = cutShort.length > 0;
      const endings = isCutShort ? cutShort : dueEndings(group, this.board.lookUp);
      if (!endings[0]) return [];
      const { desk, conversation, subject, toldIn: workId = randomUUID() } = endings[0].handout;
      return [{ desk, conversation, subject, workId, endings, isCutShort }];
    });
  }

  /** Call it once the desk's process has the message. With `workId`, `markHeard` is to follow. */
  markTold(endings: readonly HandedOut[], workId?: string): void {
    for (const { handout, ending } of endings) {
      const timesTold = handout.timesTold + Number(ending !== handout.told);
      this.save({ ...handout, told: ending, timesTold, toldIn: workId });
    }
  }

  markHeard(workId: string): void {
    for (const handout of this.byId.values()) {
      if (handout.toldIn === workId) this.save({ ...handout, toldIn: undefined });
    }
  }

  /** A conversation need not hear of an ending that it has just brought about. */
  markOwnDoing(ticket: Card, desk: LiveDesk): void {
    const handout = this.byId.get(ticket.id);
    const ending = endingOf(ticket, this.board.lookUp);
    if (handout?.desk !== desk.name || !desk.work || ending === undefined) return;
    if (handout.conversation === placeOf(desk, desk.work)) this.save({ ...handout, told: ending });
  }

  private save(handout: Handout): void {
    this.byId.set(handout.id, handout);
    this.writes.add(() => this.log.append(handout));
  }
}

/** Nothing more can be sent to a job's conversation, so its desk hears in the standing one. */
function placeOf({ conversations }: LiveDesk, { conversation, message }: Work): string | undefined {
  return message.isOneOff || conversation === conversations.standing ? undefined : conversation;
}
