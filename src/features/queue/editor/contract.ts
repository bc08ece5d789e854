import * as z from 'zod';
import type { DeskState } from '../../../core/desk/status';
import type { Exchange } from '../../../core/exchange/exchange';
import { returns } from '../../../core/operation';
import { changeAction, type Change } from '../../changes';
import type { Decision } from '../decision';
import type { Row } from '../ticket';
import { page } from '../../../editor/pages/contract';

/** All that the board shows but its tickets, which change one by one. */
export interface Surroundings {
  /** The queue's folder. */
  root: string;
  problem?: string;
  isStarted: boolean;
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
  body: string;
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
    add: {
      input: z.object({
        title: z.string(),
        owner: z.string().optional(),
        parent: z.string().optional(),
      }),
    },
    /** An empty `owner` takes the owner off. Gives the file, which a status folder may change. */
    change: {
      input: file.extend({
        status: z.string().optional(),
        owner: z.string().optional(),
        priority: z.string().optional(),
        due: z.string().optional(),
        paused: z.boolean().optional(),
        note: z.string().optional(),
      }),
      output: returns<string>(),
    },
    /** Answers what its desk has asked, or else what has blocked it. */
    reply: { input: file.extend({ text: z.string() }) },
    // Each command checks for Restricted Mode itself.
    actOnChange: { input: changeAction, readOnly: true },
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
