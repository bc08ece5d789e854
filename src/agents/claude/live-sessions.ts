import { readFileSync } from 'node:fs';
import path from 'node:path';
import * as z from 'zod';
import { isChild } from '../../base/children';
import { unlessMissing } from '../../base/errors';
import { namesIn } from '../../base/folders';
import { jsonIn } from '../../base/validate';
import { isInside, realPath } from '../../base/paths';
import { markOf } from '../../base/process';
import { stateFolder } from '../../base/state';
import { claudeConfigFolder } from '../../core/team/discovery';

const sessionSchema = z.object({
  pid: z.int().positive(),
  cwd: z.string(),
  sessionId: z.string().optional(),
  name: z.string().optional(),
  version: z.string().optional(),
  /** `claude-vscode` for the official panel, `cli` for a terminal. */
  entrypoint: z.string().optional(),
  status: z.string().optional(),
  waitingFor: z.string().optional(),
});

/** What a running Claude Code process says of itself. */
export type LiveSession = z.output<typeof sessionSchema>;

/** Each process keeps a file here. `claude agents --json` lists the same, but without versions. */
export function liveSessionsFolder(): string {
  return path.join(claudeConfigFolder(), 'sessions');
}

/** The live Claude Code sessions in `folder` and below it, desks included. */
export function liveSessions(folder: string): LiveSession[] {
  const sessions = liveSessionsFolder();
  return namesIn(sessions)
    .filter((name) => /^\d+\.json$/.test(name))
    .flatMap((name) => {
      const text = unlessMissing(() => readFileSync(path.join(sessions, name), 'utf8')) ?? '';
      return sessionSchema.safeParse(jsonIn(text)).data ?? [];
    })
    .filter(({ pid, cwd }) => markOf(pid) !== undefined && isInside(folder, realPath(cwd)));
}

/** Whether the folder's office runs it: a desk, or a one-off such as a round trip. */
export function isOfOffice(folder: string, { pid }: LiveSession): boolean {
  return isChild(stateFolder(folder), pid);
}
