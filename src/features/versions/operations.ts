import * as z from 'zod';
import { diagnoseBash } from '../../agents/claude/bash';
import { diagnoseVersions, type Running, type VersionFinding } from '../../agents/claude/diagnosis';
import {
  findInstalls,
  selectInstall,
  type BrokenInstall,
  type Install,
} from '../../agents/claude/installs';
import { isOfOffice, liveSessions } from '../../agents/claude/live-sessions';
import { messageOf } from '../../base/errors';
import { anyone, fileOperation } from '../../core/operation';

export interface Diagnosis {
  /** What a desk would start with now. `null` if there is none; a finding then says what to do. */
  selected: Install | null;
  installs: (Install | BrokenInstall)[];
  running: Running[];
  findings: VersionFinding[];
}

export const doctor = fileOperation({
  name: 'doctor',
  description: 'Tell which Claude Code is installed, and which really runs.',
  input: z.object({
    /** The desks' statuses, if an office runs. */
    desks: z
      .array(
        z.object({
          name: z.string(),
          process: z.object({ pid: z.number(), version: z.string().optional() }).optional(),
        }),
      )
      .default([]),
  }),
  callers: anyone,
  async run({ desks }, { folder }): Promise<Diagnosis> {
    const sessions = liveSessions(folder);
    const running: Running[] = desks.flatMap(({ name, process }) => {
      if (!process) return [];
      const version = process.version ?? sessions.find(({ pid }) => pid === process.pid)?.version;
      return { name, pid: process.pid, version: version ?? null, kind: 'desk' };
    });
    const others = sessions.filter((session) => !isOfOffice(folder, session));
    for (const { pid, name = String(pid), version = null } of others) {
      if (!running.some((desk) => desk.pid === pid))
        running.push({ name, pid, version, kind: 'session' });
    }

    const installs = await findInstalls();
    try {
      const selected = await selectInstall();
      return {
        selected,
        installs,
        running,
        findings: [...diagnoseVersions(selected, installs, running), ...diagnoseBash()],
      };
    } catch (error) {
      const findings = [{ severity: 'error' as const, message: messageOf(error) }];
      return { selected: null, installs, running, findings };
    }
  },
});
