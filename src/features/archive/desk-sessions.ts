import path from 'node:path';
import * as z from 'zod';
import { Log } from '../../base/log';
import { stateFolder } from '../../base/state';

const recordSchema = z.object({ session: z.string(), desk: z.string() });

/**
 * Which of Claude Code's sessions were desks, as the office saw it. A transcript's own name proves
 * nothing: the user may give any session a desk's name.
 */
export function deskSessionLog(folder: string): Log<typeof recordSchema> {
  return new Log(path.join(stateFolder(folder), 'desk-sessions.jsonl'), recordSchema);
}

export function desksBySession(folder: string): Map<string, string> {
  return new Map(Array.from(deskSessionLog(folder).read(), ({ session, desk }) => [session, desk]));
}
