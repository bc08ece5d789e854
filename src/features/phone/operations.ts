import { t } from '@vscode/l10n';
import * as z from 'zod';
import { runningOffice } from '../../core/office/client/address';
import { stateFolder } from '../../base/state';
import { fileOperation, officeOperation, onlyUser, returns, topic } from '../../core/operation';
import { botStore, phoneStore } from './bot';
import { services, type Service } from './channel';

export interface Connected {
  service: Service;
  /** The bot's name. */
  bot: string;
  /** What the user must send to the bot, unless it is paired already. */
  code?: string;
}

export interface PhoneStatus extends Omit<Connected, 'code'> {
  state: 'pairing' | 'connected' | 'closed';
  /** Why messages do not get through just now. */
  trouble?: string;
  /** That trouble will not pass by itself. */
  mustBeMended?: boolean;
  digestAt?: string;
}

/** `null` while no phone is connected. */
export const phoneTopic = topic<PhoneStatus | null>('phone');

/** The look of each token, in the order of `Bot.tokens`. */
export const tokenPatterns: Record<Service, RegExp[]> = {
  telegram: [/^\d+:[\w-]+$/],
  slack: [/^xoxb-[\w-]+$/, /^xapp-[\w-]+$/],
};

export const connectPhone = officeOperation({
  name: 'phone.connect',
  description: "Check a bot's tokens, keep them, and give the code that pairs a phone.",
  input: z.object({ service: z.enum(services), tokens: z.array(z.string().trim().max(500)) }),
  callers: onlyUser,
  output: returns<Connected>(),
});

export const renewCode = officeOperation({
  name: 'phone.renewCode',
  description: 'Give a new code for a bot that is not paired yet.',
  input: z.object({}),
  callers: onlyUser,
  output: returns<Connected>(),
});

export const disconnectPhone = officeOperation({
  name: 'phone.disconnect',
  description: "Stop using the phone. The last folder on a bot takes the bot's tokens with it.",
  input: z.object({}),
  callers: onlyUser,
});

export const setDigest = officeOperation({
  name: 'phone.digest',
  description: 'Set the time of the daily digest, or with none, turn it off.',
  input: z.object({
    at: z
      .string()
      .regex(/^([01]?\d|2[0-3]):[0-5]\d$/, { error: () => t('Write a time such as 18:00.') })
      .transform((time) => time.padStart(5, '0'))
      .optional(),
  }),
  callers: onlyUser,
});

export const phoneStatus = fileOperation({
  name: 'phone.status',
  description: 'Tell whether a phone is connected.',
  input: z.object({}),
  callers: onlyUser,
  run: (_, { folder }) => storedStatus(folder, runningOffice(stateFolder(folder)) !== undefined),
});

export function storedStatus(folder: string, isOfficeOpen: boolean): PhoneStatus | null {
  const { bot: key, digestAt } = phoneStore(folder).read();
  if (key === undefined) return null;
  const { service, name, person } = botStore(folder, key).read();
  const whenPaired = isOfficeOpen ? 'connected' : 'closed';
  return { service, bot: name, digestAt, state: person ? whenPaired : 'pairing' };
}
