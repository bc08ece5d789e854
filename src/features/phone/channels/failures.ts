import { t } from '@vscode/l10n';
import { ChannelError, serviceNames, type Service } from '../channel';

export const callTimeoutMs = 60_000;

/** The cause is left out, since a library's words may hold an address with the token in it. */
export function unreachable(service: Service, retryAfterSeconds?: number): ChannelError {
  const message = t('{0} cannot be reached just now.', serviceNames[service]);
  return new ChannelError('passing', message, retryAfterSeconds && retryAfterSeconds * 1000);
}

export function revoked(service: Service): ChannelError {
  const name = serviceNames[service];
  return new ChannelError(
    'lasting',
    t("{0} does not accept the bot's token. Connect the phone with a new one.", name),
  );
}

export function refusal(service: Service, kind: 'lasting' | 'refused', why: string): ChannelError {
  return new ChannelError(kind, t('{0} refused: {1}', serviceNames[service], why));
}

/** Neither library downloads files. */
export async function fetchBytes(
  service: Service,
  url: string,
  signal: AbortSignal,
  headers?: Record<string, string>,
): Promise<Buffer> {
  const limited = AbortSignal.any([signal, AbortSignal.timeout(2 * callTimeoutMs)]);
  const fail = (): never => {
    throw unreachable(service);
  };
  const response = await fetch(url, { headers, redirect: 'manual', signal: limited }).catch(fail);
  const bytes = Buffer.from(await response.arrayBuffer().catch(fail));
  if (response.ok) return bytes;
  if (response.status === 429 || response.status >= 500) fail();
  throw refusal(service, 'refused', `HTTP ${response.status}`);
}
