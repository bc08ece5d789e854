import { randomUUID } from 'node:crypto';
import { appendFileSync, mkdirSync } from 'node:fs';
import path from 'node:path';

/** Writes a transcript where and as Claude Code does, for a session that began in `folder`. */
export function transcriptIn(config: string, folder: string, session: string = randomUUID()) {
  const project = path.join(config, 'projects', folder.replace(/[^a-zA-Z0-9]/g, '-'));
  mkdirSync(project, { recursive: true });
  const file = path.join(project, `${session}.jsonl`);
  let clock = Date.parse('2026-03-02T09:00:00Z');
  const line = (type: string, content: unknown, more: object = {}) => {
    const timestamp = new Date((clock += 1000)).toISOString();
    const envelope = { uuid: randomUUID(), timestamp, cwd: folder, sessionId: session };
    return `${JSON.stringify({ type, message: { role: type, content }, ...envelope, ...more })}\n`;
  };
  const say = (...record: Parameters<typeof line>) => appendFileSync(file, line(...record));
  return { file, session, line, say };
}
