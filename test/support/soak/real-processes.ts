import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { isAlive, markOf, pidOf, type ProcessMark } from '../../../src/base/process';
import type { Processes } from './soak';

/** The processes of a soak on the real Claude Code. */
export function realProcesses(): Processes {
  const seen = new Map<number, ProcessMark>();
  const officeKiB: number[] = [];
  const kill = (pid: number) => {
    const mark = seen.get(pid);
    if (mark && isAlive(mark)) process.kill(pidOf(mark), 'SIGKILL');
  };
  return {
    // The scripted model's usual call at Haiku's price.
    callUsd: 0.0015,
    longestWaitMs: 400,
    killDesk: kill,
    killOffice: kill,
    note(pid) {
      const mark = markOf(pid);
      if (mark) seen.set(pid, mark);
    },
    weighOffice: (pid) => officeKiB.push(residentKiB(pid)),
    check() {
      assert.deepEqual([...seen.values()].filter(isAlive), [], 'processes are left');
      const [middle = 1, last = 1] = [officeKiB[officeKiB.length >> 1], officeKiB.at(-1)];
      assert.ok(last / middle < 1.3, `the office grew from ${middle} to ${last} KiB`);
      return { firstKiB: officeKiB[0], lastKiB: officeKiB.at(-1) };
    },
  };
}

function residentKiB(pid: number) {
  if (process.platform !== 'win32')
    return Number(execFileSync('ps', ['-o', 'rss=', '-p', `${pid}`]));
  const row = execFileSync('tasklist', ['/fi', `pid eq ${pid}`, '/fo', 'csv', '/nh']).toString();
  return Number(row.split('","').at(-1)!.replace(/\D/g, ''));
}
