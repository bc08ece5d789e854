import { isRecord, jsonIn } from '../../base/validate';
import { ownToolPrefix } from './tools';
import { blocksIn, blocksOf, type Block, type TranscriptRecord } from './transcripts';
import { isReport, senderIn, unwrapped } from './wrappers';

/** `other` is what Claude Code wrote itself, such as a summary, and any record of unknown shape. */
export const roles = ['user', 'assistant', 'tool', 'other'] as const;
export type Role = (typeof roles)[number];

/** The words that one record of a transcript holds. */
export interface Passage {
  role: Role;
  text: string;
  /** Who sent a message to a desk, or from another session: a name, `user`, `session` or `office`. */
  from?: string;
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
const stringOrNumber = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;
const maxJsonLength = 1_000_000;
const maxDepth = 64;

export function passageOf(record: TranscriptRecord): Passage | undefined {
  const { type, attachment } = record;
  if (typeof type === 'string' && bookkeeping.test(type)) return undefined;
  const origin = record.origin ?? (isRecord(attachment) && attachment.origin);
  if (isRecord(origin) && origin.kind === 'peer' && typeof origin.body === 'string') {
    const from = typeof origin.name === 'string' ? origin.name : 'session';
    return { role: 'user', text: origin.body, from };
  }
  if (type === 'attachment' && isRecord(attachment)) {
    // What is typed while Claude Code works is recorded only here.
    return attachment.type === 'queued_command'
      ? said('user', blocksIn(attachment.prompt))
      : undefined;
  }
  if ((type === 'user' || type === 'assistant') && isRecord(record.message)) {
    const isMadeUp = record.isCompactSummary ?? record.isApiErrorMessage ?? record.isMeta;
    return said(isMadeUp ? 'other' : type, blocksOf(record));
  }
  if (type === 'system') return said('other', blocksIn(record.content));
  const fields = Object.entries(record).filter(([name]) => !envelope.has(name));
  return said('other', blocksIn(wordsIn(fields.map(([, value]) => value))));
}

function said(speaker: Role, blocks: Block[]): Passage | undefined {
  const last = blocks.at(-1);
  if (blocks.length > 1 && last?.type === 'text' && last.text.startsWith('[Desks] ')) {
    const message = said(speaker, blocks.slice(0, -1));
    // The office puts some matters to a desk as JSON, such as a request for the gatekeeper.
    return message && { ...message, text: readable(message.text), from: senderIn(last.text) };
  }
  const text = blocks
    .map((block) => textOf(block, speaker))
    .filter(Boolean)
    .join('\n\n');
  if (!/\S/.test(text)) return undefined;
  if (blocks.every((block) => block.type !== 'text' && answerIn(block) === undefined)) {
    return { role: 'tool', text };
  }
  const isMadeUp = blocks.some((block) => block.type === 'text' && isReport(block.text));
  return { role: speaker === 'user' && isMadeUp ? 'other' : speaker, text };
}

function textOf(block: Block, speaker: Role): string {
  switch (block.type) {
    case 'text':
      return speaker === 'assistant' ? block.text : unwrapped(block.text);
    case 'result':
      return readable(unwrapped(block.text));
    case 'call': {
      const tool = block.tool.replace(/^mcp__(?:plugin_desks_)?(.+?)__/, '$1: ');
      return answerIn(block) ?? `${tool}\n${wordsIn(block.input)}`;
    }
  }
}

/** A desk answers through a tool, and that is talk. */
function answerIn(block: Block): string | undefined {
  if (block.type !== 'call' || block.tool !== `${ownToolPrefix}reply`) return undefined;
  const answer = isRecord(block.input) && block.input.answer;
  return typeof answer === 'string' ? answer : undefined;
}

/** Many tools answer in JSON. That becomes a line for each field, such as `price: 4.20`. */
function readable(text: string): string {
  if (text.length > maxJsonLength || !/^\s*[[{]/.test(text) || !jsonIn(text)) return text;
  // Parsed as numbers, 4.20 and a long order number would no longer be the exact words.
  const quoted = text.replace(stringOrNumber, (token) => (token[0] === '"' ? token : `"${token}"`));
  return fieldsIn(jsonIn(quoted)).join('\n');
}

function fieldsIn(value: unknown, name?: string, depth = 0): string[] {
  if (value === null || value === '' || depth > maxDepth) return [];
  if (Array.isArray(value)) return value.flatMap((item) => fieldsIn(item, name, depth + 1));
  if (!isRecord(value)) return [`${name === undefined ? '' : `${name}: `}${value as string}`];
  const fields = Object.entries(value).flatMap(([key, inner]) => fieldsIn(inner, key, depth + 1));
  return name === undefined ? fields : [`${name}:`, ...fields];
}

/** The strings in a JSON value, one to a line, so that quotes and line ends read as they were typed. */
function wordsIn(value: unknown, depth = 0): string {
  if (typeof value === 'string') return readable(value);
  if (typeof value === 'number') return String(value);
  if (typeof value !== 'object' || value === null || depth > maxDepth) return '';
  return Object.values(value)
    .map((inner) => wordsIn(inner, depth + 1))
    .filter(Boolean)
    .join('\n');
}
