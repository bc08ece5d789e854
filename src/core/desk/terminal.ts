import { setTimeout as delay } from 'node:timers/promises';
import { t } from '@vscode/l10n';
import { Refusal } from '../../base/errors';
import { markOf } from '../../base/process';
import type { LiveDesk } from './desk';

/* "Open in Terminal" hands a desk's standing conversation to interactive Claude Code. Meanwhile its inbox is
 * held, so that the conversation never has two processes. */

const pauseKey = 'terminal';
/** How long a terminal may take to open. */
const claimWithinMs = 60_000;
const turnEndsWithinMs = 15_000;
const checkEveryMs = 250;

export function isInTerminal(desk: LiveDesk): boolean {
  return desk.isPausedFor(pauseKey);
}

/** Ends the desk's process, and gives the session that the terminal should resume, if any. */
export async function moveToTerminal(desk: LiveDesk): Promise<string | undefined> {
  if (isInTerminal(desk)) throw new Refusal(t('{0} is already open in a terminal.', desk.name));
  watchTerminal(desk);
  // A desk that has just replied is still ending its turn.
  for (let waited = 0; desk.isAwake && !desk.isIdle && !desk.isFallingAsleep; waited += 50) {
    if (waited >= turnEndsWithinMs) {
      waitForReturn(desk, 0);
      throw new Refusal(t('{0} is busy. Wait until it is idle, or interrupt it.', desk.name));
    }
    await delay(50);
  }
  await desk.sleep();
  return desk.conversations.sessionOf(desk.conversations.standing);
}

export function recordTerminal(desk: LiveDesk, pid: number): void {
  desk.conversations.setTerminal(markOf(pid) ?? '');
  // It has come and gone already, or will be seen to go.
  waitForReturn(desk, 0);
}

/** Holds the inbox until the terminal has ended, which another process can only find out by looking. */
export function watchTerminal(desk: LiveDesk): void {
  desk.pause(pauseKey, t('Messages wait until its terminal is closed.'), 'in-terminal');
  waitForReturn(desk, desk.conversations.terminal ? 0 : claimWithinMs);
}

const watches = new WeakMap<LiveDesk, NodeJS.Timeout>();

function waitForReturn(desk: LiveDesk, firstCheckMs: number): void {
  clearTimeout(watches.get(desk));
  const check = (): void => {
    if (desk.conversations.terminal) waitForReturn(desk, checkEveryMs);
    else desk.resume(pauseKey);
  };
  watches.set(desk, setTimeout(check, firstCheckMs).unref());
}
