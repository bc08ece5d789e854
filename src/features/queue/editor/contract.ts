import * as z from 'zod';
import type { DeskState } from '../../../core/desk/status';
import type { Exchange } from '../../../core/exchange/exchange';
import { returns } from '../../../core/operation';
import { attachRequests } from '../../attachments';
import { changeRequests, type Change } from '../../changes';
import type { LogEntry } from '../body';
import type { Decision } from '../decision';
import { editTicket, holdTicket } from '../operations/editing';
import { addTicket, longText } from '../operations/tickets';
import type { Row } from '../ticket';
import { page } from '../../../editor/pages/contract';

/** All that the board shows but its tickets, which change one by one. */
export interface Surroundings {
  /** The queue's folder. */
  root: string;
  problem?: string;
  isStarted: boolean;
  /** The other computer that runs the team. */
  runningOn?: string;
  desks: { name: string; state: DeskState }[];
  decisions: Decision[];
  /** A ticket that the user asked to see. `at` tells one such request from the next. */
  reveal?: { file: string; at: number };
}

export type BoardState = Surroundings & { rows: Row[] };

export type BoardEvent =
  | { kind: 'rows'; changed: Row[]; removed: string[] }
  | { kind: 'surroundings'; surroundings: Surroundings };

export interface Detail {
  description: string;
  /** The rest of its text, but for the log. */
  other: string;
  log: LogEntry[];
  exchanges: Exchange[];
  /** Newest first. */
  changes: Change[];
}

const file = z.object({ file: z.string() });
const nothing = z.object({});

export const boardPage = page({
  name: 'board',
  params: nothing,
  state: returns<BoardState>(),
  events: returns<BoardEvent>(),
  requests: {
    search: { input: z.object({ text: z.string() }), output: returns<string[]>(), readOnly: true },
    read: { input: file, output: returns<Detail>(), readOnly: true },
    open: { input: file, readOnly: true },
    ...attachRequests,
    /** Quick entry. This and the next two give the ticket's file, which a status folder may change. */
    add: { input: addTicket.input, output: returns<string>() },
    create: {
      input: addTicket.input.omit({ body: true }).extend({ description: longText }),
      output: returns<string>(),
      form: true,
    },
    /** It can be undone. The last edit is the moved ticket's; any before it make room. */
    move: {
      input: z.object({ edits: z.array(editTicket.input).min(1) }),
      output: returns<string>(),
    },
    /** Gives the ticket that went back, if there was a move left to undo. */
    undo: { input: nothing, output: returns<Pick<Row, 'file' | 'title'> | null>() },
    edit: { input: editTicket.input, form: true },
    change: { input: editTicket.input },
    hold: { input: holdTicket.input },
    /** Answers what its desk has asked, or else what has blocked it. */
    reply: { input: file.extend({ text: z.string() }) },
    ...changeRequests,
    runCheck: { input: file },
    decide: { input: nothing },
    decideFrom: { input: file.extend({ exchange: z.string() }) },
    reopen: { input: file },
    replace: { input: file },
    settle: { input: file.extend({ as: z.enum(['standing', 'withdrawn']) }) },
    report: { input: nothing },
    startTeam: { input: nothing },
  },
});
