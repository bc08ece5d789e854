import { isRecord } from '../files/validate';
import { blocksIn, blocksOf, type Block, type TranscriptRecord } from './transcripts';

/** `other` is what Claude Code wrote itself, such as a summary, and any record of unknown shape. */
export const roles = ['user', 'assistant', 'tool', 'other'] as const;
export type Role = (typeof roles)[number];

/** The words that one record of a transcript holds. */
export interface Passage {
  role: Role;
  text: string;
  /** What Desks added to a message for a desk, such as who sent it. */
  note?: string;
}

/** Records that repeat what a message says, or hold no talk at all. */
const bookkeeping = new RegExp(
  '^(api-request.*|queue-operation|last-prompt|progress|file-history-.*|cost-state|tools-used' +
    '|call-started|atis-latch|(permission-)?mode|(custom|ai)-title|agent-(name|setting|color))$',
);
const envelope = new Set(
  'type subtype level uuid parentUuid logicalParentUuid sessionId agentId timestamp cwd version gitBranch slug userType entrypoint'.split(
    ' ',
  ),
);
const fromClaudeCode =
  /^<(task-notification|local-command-|system-reminder>[^]*<\/system-reminder>\s*$)/;

export function passageOf(record: TranscriptRecord): Passage | undefined {
  const { type, attachment } = record;
  if (typeof type === 'string' && bookkeeping.test(type)) return undefined;
  if (type === 'attachment' && isRecord(attachment)) {
    // What is typed while Claude Code works is recorded only here.
    return attachment.type === 'queued_command'
      ? said('user', blocksIn(attachment.prompt))
      : undefined;
  }
  if ((type === 'user' || type === 'assistant') && isRecord(record.message)) {
    const isMadeUp = record.isCompactSummary ?? record.isApiErrorMessage ?? record.isMeta;
    const isFromPeer = isRecord(record.origin) && record.origin.kind === 'peer';
    return said(isMadeUp && !isFromPeer ? 'other' : type, blocksOf(record));
  }
  if (type === 'system') return said('other', blocksIn(record.content));
  const fields = Object.entries(record).filter(([name]) => !envelope.has(name));
  return said('other', blocksIn(wordsIn(fields.map(([, value]) => value))));
}

function said(speaker: Role, blocks: Block[]): Passage | undefined {
  const last = blocks.at(-1);
  if (blocks.length > 1 && last?.type === 'text' && last.text.startsWith('[Desks] ')) {
    const message = said(speaker, blocks.slice(0, -1));
    return message && { ...message, note: last.text };
  }
  const text = blocks
    .map((block) => (block.type === 'call' ? `${block.tool}\n${wordsIn(block.input)}` : block.text))
    .join('\n\n');
  if (!/\S/.test(text)) return undefined;
  if (blocks.every(({ type }) => type !== 'text')) return { role: 'tool', text };
  return { role: speaker === 'user' && fromClaudeCode.test(text) ? 'other' : speaker, text };
}

/** The strings in a JSON value, one to a line, so that quotes and line ends read as they were typed. */
function wordsIn(value: unknown, depth = 0): string {
  if (typeof value === 'string') return value;
  if (typeof value === 'number') return String(value);
  if (typeof value !== 'object' || value === null || depth > 64) return '';
  return Object.values(value)
    .map((inner) => wordsIn(inner, depth + 1))
    .filter(Boolean)
    .join('\n');
}
