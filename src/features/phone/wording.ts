import { t } from '@vscode/l10n';
import { pairingMinutes } from './bot';
import { serviceNames, type Service } from './channel';
import type { Connected, PhoneStatus } from './operations';
import { commandWords } from './typed';

/* Words that the editor, the CLI and the phone share. */

export function whatLeaves(service: Service): string {
  return t(
    "These will leave this computer, and {0} can read and keep them: what needs you, with its commands, file names and the text of edits; desks' questions and their answers to you; summaries of finished work; the status and its cost. Keys that Desks recognises are masked. Whoever has your {0} account can direct the team and approve single actions.",
    serviceNames[service],
  );
}

/** What to ask for, in the order of `Bot.tokens`. */
export function tokenPrompts(service: Service): string[] {
  return service === 'telegram'
    ? [t('In Telegram, send /newbot to @BotFather. Paste the token that it gives you')]
    : [
        t('Under "Install App", install the app. Paste its Bot User OAuth Token (xoxb-…)'),
        t(
          'Under "Basic Information", make an App-Level Token with the scope connections:write. Paste it (xapp-…)',
        ),
      ];
}

/** Opens Slack's form for a new app, filled in with all that the bot needs and no more. */
export function newSlackAppLink(): string {
  const manifest = {
    display_information: { name: 'Desks' },
    features: {
      bot_user: { display_name: 'Desks' },
      app_home: { messages_tab_enabled: true, messages_tab_read_only_enabled: false },
    },
    oauth_config: { scopes: { bot: ['chat:write', 'im:history', 'files:read'] } },
    settings: {
      socket_mode_enabled: true,
      interactivity: { is_enabled: true },
      event_subscriptions: { bot_events: ['message.im'] },
    },
  };
  const json = encodeURIComponent(JSON.stringify(manifest));
  return `https://api.slack.com/apps?new_app=1&manifest_json=${json}`;
}

export function pairingText({ service, bot, code }: Connected): string {
  const name = serviceNames[service];
  if (code === undefined) return t('Your phone is connected, through @{0} on {1}.', bot, name);
  const spaced = `${code.slice(0, 5)} ${code.slice(5)}`;
  return t(
    'Send {0} to @{1} on {2}, in a private chat, within {3} minutes.',
    spaced,
    bot,
    name,
    pairingMinutes,
  );
}

export function stateText({ state, trouble }: PhoneStatus): string {
  return (
    trouble ??
    {
      pairing: t('not paired yet'),
      connected: t('connected'),
      closed: t('not listening, as the office is closed'),
    }[state]
  );
}

export function digestText(at: string | undefined): string {
  return at === undefined ? t('No daily digest') : t('Daily digest at {0}', at);
}

export function notStartedText(): string {
  return t('The team is not started, so tickets wait. Send "go" to start it.');
}

export function helpText(): string {
  const { status, stop, go } = commandWords();
  return [
    t('Write here, and the chief gets it. Photos and files go along.'),
    t('To write to another desk, begin with its name and a colon.'),
    t('Reply to a question to answer it.'),
    '',
    `${status}: ${t('how things stand')}`,
    `${stop}: ${t('stop everything')}`,
    `${go}: ${t('start the team')}`,
  ].join('\n');
}
