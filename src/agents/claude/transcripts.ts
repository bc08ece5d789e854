import { readdirSync } from 'node:fs';
import path from 'node:path';
import { unlessMissing } from '../../base/errors';
import { readLines } from '../../base/log';
import { isInside } from '../../base/paths';
import { isRehearsal, rehearsalHome } from '../../base/state';
import { spellingsOf } from '../../base/unicode';
import { isRecord, jsonIn } from '../../base/validate';
import { claudeConfigFolder } from '../../core/team/discovery';

/** One conversation that Claude Code has stored. Its format is internal, so read it leniently. */
export interface Transcript {
  file: string;
  /** The name of Claude Code's folder for it. Several workspace folders may share one. */
  project: string;
  session: string;
  /** The id of the subagent, if it is a subagent's transcript. */
  subagent?: string;
}

export type TranscriptRecord = Record<string, unknown>;

export type Block =
  | { type: 'text'; text: string }
  | { type: 'call'; id: string; tool: string; input: unknown }
  | { type: 'result'; id: string; text: string; isError: boolean };

/** The Claude Code folder that holds the transcripts. A rehearsal never reads the user's own. */
export function transcriptConfig(): string {
  return isRehearsal() ? path.join(rehearsalHome(), '.claude') : claudeConfigFolder();
}

/** The transcripts of the sessions that began in `folder` or below it, subagents included. */
export function transcriptsOf(folder: string, config = transcriptConfig()): Transcript[] {
  return candidatesFor(folder, config).filter(({ file }) => {
    const start = startFolderOf(file);
    return start !== undefined && isInside(folder, start);
  });
}

/** Those that may be of `folder`, told without opening any. With no folder, every transcript. */
export function candidatesFor(folder: string | undefined, config: string): Transcript[] {
  const projects = path.join(config, 'projects');
  return namesIn(projects)
    .filter((project) => folder === undefined || mayBeProjectOf(folder, project))
    .flatMap((project) =>
      namesIn(path.join(projects, project)).flatMap((name): Transcript[] => {
        const entry = path.join(projects, project, name);
        if (isTranscript(name)) return [{ file: entry, project, session: stem(name) }];
        return namesIn(path.join(entry, 'subagents'), true)
          .filter(isTranscript)
          .map((inner) => ({
            file: path.join(entry, 'subagents', inner),
            project,
            session: name,
            subagent: stem(inner.replaceAll(path.sep, '-')),
          }));
      }),
    );
}

/**
 * Claude Code names a project for its path, with a hyphen for all but ASCII letters and digits, and
 * cuts a long name short. So `~/가게` and `~/회사` share one, and only `startFolderOf` tells them apart.
 */
export function mayBeProjectOf(folder: string, project: string): boolean {
  if (project === process.env.CLAUDE_CODE_PROJECT_DIR_NAME) return true;
  return spellingsOf(folder).some((spelling) => {
    const start = spelling.replace(/[^a-zA-Z0-9]/g, '-').slice(0, 120);
    return project.toLowerCase().startsWith(start.toLowerCase());
  });
}

/** The folder in which the conversation began, or `undefined` if no record names one yet. */
export function startFolderOf(file: string): string | undefined {
  for (const { cwd } of readRecords(file)) if (typeof cwd === 'string') return cwd;
  return undefined;
}

/** The name of the agent definition that a subagent ran. */
export function subagentTypeOf({ file }: Transcript): string | undefined {
  const [meta] = readRecords(file.replace(/\.jsonl$/, '.meta.json'));
  return typeof meta?.agentType === 'string' ? meta.agentType : undefined;
}

/** The records from oldest to newest, in constant memory. A torn line is passed over. */
function* readRecords(file: string): Generator<TranscriptRecord> {
  for (const line of readLines(file)) {
    const record = jsonIn(line);
    if (isRecord(record)) yield record;
  }
}

/** When the record was written, in milliseconds. Bookkeeping records have no time. */
export function timeOf({ timestamp }: TranscriptRecord): number | undefined {
  const time = typeof timestamp === 'string' ? Date.parse(timestamp) : NaN;
  return Number.isNaN(time) ? undefined : time;
}

/** The name or title that this record gives its session. */
export function titleOf(record: TranscriptRecord): string | undefined {
  const title = record.customTitle ?? record.aiTitle;
  return typeof title === 'string' ? title : undefined;
}

/** The text, tool calls and tool results of a message. Thinking and images are left out. */
export function blocksOf({ message }: TranscriptRecord): Block[] {
  return isRecord(message) ? blocksIn(message.content) : [];
}

export function blocksIn(content: unknown): Block[] {
  if (typeof content === 'string') return [{ type: 'text', text: content }];
  if (!Array.isArray(content)) return [];
  return content.filter(isRecord).flatMap((block): Block[] => {
    if (typeof block.text === 'string') return [{ type: 'text', text: block.text }];
    if (block.type === 'tool_use') {
      return [{ type: 'call', id: String(block.id), tool: String(block.name), input: block.input }];
    }
    if (block.type !== 'tool_result') return [];
    const text = blocksIn(block.content)
      .flatMap((inner) => (inner.type === 'text' ? inner.text : []))
      .join('\n');
    return [{ type: 'result', id: String(block.tool_use_id), text, isError: !!block.is_error }];
  });
}

function namesIn(folder: string, recursive = false): string[] {
  return unlessMissing(() => readdirSync(folder, { recursive, encoding: 'utf8' })) ?? [];
}

function isTranscript(name: string): boolean {
  return name.endsWith('.jsonl');
}

function stem(name: string): string {
  return path.basename(name, '.jsonl');
}
