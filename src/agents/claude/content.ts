import type { SDKUserMessage } from '@anthropic-ai/claude-agent-sdk/core';
import type { Enclosures } from '../../core/agent/host';

/** A mention has no way to escape these, and would name another file. */
const unmentionable = /["#\p{Cc}]|\s@/u;

/**
 * Claude Code runs `/commands` and reads in `@files` that it finds in a message's last block, so the
 * last block is always the note, which Desks writes.
 */
export function contentOf(
  text: string,
  note: string,
  enclosures?: Enclosures,
): SDKUserMessage['message']['content'] {
  const { texts = [], pictures = [], pdfs = [], note: more = '' } = enclosures ?? {};
  const notes = [note, more].map((part) => part.replace(/(^|\s)@/g, '$1＠'));
  const mentions = pictures.filter((file) => !unmentionable.test(file)).map((file) => `@"${file}"`);
  const last = [...notes, ...mentions].filter(Boolean).join('\n');
  return [
    ...pdfs.map((bytes) => ({
      type: 'document' as const,
      source: {
        type: 'base64',
        media_type: 'application/pdf',
        data: bytes.toString('base64'),
      } as const,
    })),
    ...[text, ...texts, last].map((block) => ({ type: 'text' as const, text: block })),
  ];
}
