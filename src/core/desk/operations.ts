import * as z from 'zod';
import type { Credential } from '../agent/credential';
import type { Entry } from './entry';
import type { DeskStatus } from './status';
import { anyone, officeOperation, onlyUser, returns, topic } from '../operation';

export interface OfficeInfo {
  pid: number;
  version: string;
  /** Whether the user has started the team, so that the office stays and events wake desks. */
  started: boolean;
  /** The other computer that runs the team, if one does. */
  runningOn?: string;
  /** What pays, by the environment that the office was started with. */
  credential: Credential;
}

/** How to open a desk's conversation in interactive Claude Code. */
export interface TerminalLaunch {
  command: string;
  args: string[];
  cwd: string;
  /** To add to the terminal's environment; in a rehearsal, the whole environment. */
  env: Record<string, string>;
  envIsWhole: boolean;
}

export const officeTopic = topic<OfficeInfo>('office');
/** Every desk that has been used since the office started. The others are asleep. */
export const desksTopic = topic<DeskStatus[]>('desks');
/** Each entry as it happens. It is not repeated for a new watcher; see `historyAround`. */
export const entriesTopic = topic<{ desk: string; entry: Entry }>('entries');

const oneDesk = z.object({ desk: z.string() });
const nothing = z.object({});

export const deskStatuses = officeOperation({
  name: 'desks.statuses',
  description: 'Tell the state of each desk that has been used.',
  input: nothing,
  callers: anyone,
  output: returns<DeskStatus[]>(),
});

export const startDesk = officeOperation({
  name: 'desks.start',
  description: "Start a desk's process.",
  input: oneDesk,
  callers: onlyUser,
  output: returns<DeskStatus>(),
});

export const stopDesk = officeOperation({
  name: 'desks.stop',
  description: "End a desk's process, and fail what it was asked.",
  input: oneDesk,
  callers: onlyUser,
  output: returns<DeskStatus>(),
});

export const stopAllDesks = officeOperation({
  name: 'desks.stopAll',
  description: 'Stop the team and every desk, and keep the office.',
  input: nothing,
  callers: onlyUser,
});

export const interruptDesk = officeOperation({
  name: 'desks.interrupt',
  description: "End a desk's current turn, and keep its process.",
  input: oneDesk,
  callers: onlyUser,
});

export const stopTask = officeOperation({
  name: 'desks.stopTask',
  description: 'End a command or subagent that a desk runs in the background.',
  input: oneDesk.extend({ id: z.string() }),
  callers: onlyUser,
});

export const restartDesk = officeOperation({
  name: 'desks.restart',
  description: "Replace a desk's process once it is idle, and keep its conversation.",
  input: oneDesk,
  callers: onlyUser,
});

export const freshStart = officeOperation({
  name: 'desks.fresh',
  description: "Drop a desk's conversation.",
  input: oneDesk,
  callers: onlyUser,
});

export const lendDesk = officeOperation({
  name: 'desks.lend',
  description:
    "End an idle desk's process and hold its inbox, so a terminal can have the conversation.",
  input: oneDesk,
  callers: onlyUser,
  output: returns<TerminalLaunch>(),
});

export const lentDeskRuns = officeOperation({
  name: 'desks.lentTo',
  description: 'Name the process that has the conversation. The desk is taken back when it ends.',
  input: oneDesk.extend({ pid: z.int().positive() }),
  callers: onlyUser,
});

export const startTeam = officeOperation({
  name: 'office.up',
  description: 'Keep the office up, and wake the desks that have work.',
  input: nothing,
  callers: onlyUser,
  output: returns<OfficeInfo>(),
});

export const closeOffice = officeOperation({
  name: 'office.down',
  description: 'Stop every desk and the office.',
  input: nothing,
  callers: onlyUser,
});
