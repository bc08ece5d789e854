import path from 'node:path';
import { t } from '@vscode/l10n';
import * as z from 'zod';
import { InputError } from '../../../base/errors';
import { desksHome } from '../../../base/state';
import { Store } from '../../../base/store';
import type { Channel, Service } from '../channel';

const addresses: Record<Service, string> = {
  telegram: 'https://api.telegram.org',
  slack: 'https://slack.com',
};

const port = z.int().min(1).max(65_535).optional();
const standInsSchema = z.object({ telegram: port, slack: port });

/**
 * Tokens go to this address, so no variable or setting chooses it: a repository can set those. A
 * stand-in is a port on loopback, named in private state. Tests set `DESKS_STAND_INS_ONLY`.
 */
export function addressOf(service: Service): string {
  const standIns = new Store(path.join(desksHome(), 'phone-stand-ins.json'), standInsSchema).read();
  if (standIns[service]) return `http://127.0.0.1:${standIns[service]}`;
  if (!process.env.DESKS_STAND_INS_ONLY) return addresses[service];
  throw new InputError(t('DESKS_STAND_INS_ONLY is set, and {0} has no stand-in.', service));
}

export async function openChannel(
  service: Service,
  tokens: readonly string[],
  signal: AbortSignal,
): Promise<Channel> {
  const options = { tokens, signal, address: addressOf(service) };
  return service === 'telegram'
    ? new (await import('./telegram')).Telegram(options)
    : new (await import('./slack')).Slack(options);
}
