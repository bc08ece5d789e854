import path from 'node:path';
import { t } from '@vscode/l10n';
import * as z from 'zod';
import { messageOf, Refusal } from '../../base/errors';
import { stateFolder } from '../../base/state';
import { Store } from '../../base/store';

export const webhookUrl = z
  .string()
  .trim()
  .max(2000)
  .refine(isSafeAddress, {
    error: () => t('It must be an https address, such as https://hooks.slack.com/services/….'),
  });

const webhookSchema = z.object({
  url: z.string().optional(),
  /** The stale desks that it has been told of. */
  staleDesks: z.array(z.string()).default([]),
});

/** The address is a secret, so it stays in private state and out of every message. */
export function webhookStore(folder: string): Store<typeof webhookSchema> {
  return new Store(path.join(stateFolder(folder), 'webhook.json'), webhookSchema);
}

function isSafeAddress(text: string): boolean {
  if (!URL.canParse(text)) return false;
  const { protocol, hostname, username, password } = new URL(text);
  const isLocal = ['localhost', '127.0.0.1', '[::1]'].includes(hostname);
  return !username && !password && (protocol === 'https:' || (protocol === 'http:' && isLocal));
}

const maxLines = 20;
const maxLineLength = 300;
/** Discord refuses more than 2,000 characters. The rest is room for the last line. */
const maxMessageLength = 1950;

/** One message in Slack's format, with as many of the lines as fit. */
export function messageFor(folder: string, lines: readonly string[]): { text: string } {
  let text = asPlainText(`Desks · ${path.basename(folder)}`);
  for (const [index, line] of lines.entries()) {
    const longer = `${text}\n• ${asPlainText(line)}`;
    if (index === maxLines || longer.length > maxMessageLength) {
      return { text: `${text}\n${t('…and {0} more.', lines.length - index)}` };
    }
    text = longer;
  }
  return { text };
}

/** Names and titles cannot mention anyone or hide a link. A zero-width space breaks Discord's forms. */
function asPlainText(line: string): string {
  return Array.from(line.replace(/\s+/g, ' '))
    .slice(0, maxLineLength)
    .join('')
    .replace(/@|\](?=\()/g, '$&\u200b')
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;');
}

/** Discord takes Slack's format only below the address that it shows the user. */
function endpointOf(address: string): URL {
  const url = new URL(address);
  url.pathname = url.pathname.replace(/^(\/api(?:\/v\d+)?\/webhooks\/\d+\/[^/]+)\/?$/, '$1/slack');
  return url;
}

export async function post(url: string, message: { text: string }): Promise<void> {
  const { host } = new URL(url);
  const response = await fetch(endpointOf(url), {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(message),
    redirect: 'manual',
    signal: AbortSignal.timeout(10_000),
  }).catch((error: unknown) => {
    const cause = error instanceof Error ? (error.cause ?? error) : error;
    throw new Refusal(t('The webhook at {0} cannot be reached: {1}', host, messageOf(cause)));
  });
  await response.body?.cancel();
  if (!response.ok) {
    throw new Refusal(t('The webhook at {0} answered with status {1}.', host, response.status));
  }
}
