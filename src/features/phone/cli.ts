import { createInterface } from 'node:readline';
import { Writable } from 'node:stream';
import { t } from '@vscode/l10n';
import { Argument, type Command } from 'commander';
import { action, textOrStdin, type Invocation } from '../../cli/invocation';
import { admit } from '../../core/operation';
import { serviceNames, services, type Service } from './channel';
import { connectPhone, disconnectPhone, phoneStatus, setDigest } from './operations';
import {
  digestText,
  newSlackAppLink,
  pairingText,
  stateText,
  tokenPrompts,
  whatLeaves,
} from './wording';

export function register(program: Command): void {
  const phone = program
    .command('phone')
    .description(t('answer and direct the team from Telegram or Slack'));
  phone
    .command('connect')
    .description(t("connect a bot; its tokens are asked for, or read from stdin's lines"))
    .addArgument(new Argument('<service>').choices(services))
    .action(action(connect));
  phone
    .command('status')
    .description(t('tell whether a phone is connected'))
    .action(action(status));
  phone
    .command('digest <time>')
    .description(t('send the status each day at a time such as 18:00, or "off"'))
    .action(action(digest));
  phone
    .command('disconnect')
    .description(t("stop using the phone, and forget the bot's tokens"))
    .action(
      action(async (cli) => {
        await cli.call(disconnectPhone, {});
        cli.print({ ok: true }, () => t('No phone is connected.'));
      }),
    );
}

async function connect(cli: Invocation, service: Service): Promise<void> {
  admit(connectPhone, { service, tokens: [] }, cli.caller);
  cli.remark(whatLeaves(service));
  const tokens = process.stdin.isTTY
    ? await askForTokens(cli, service)
    : (await textOrStdin('-')).trim().split(/\s+/);
  cli.print(await cli.call(connectPhone, { service, tokens }), pairingText);
}

/** What is typed is not shown. */
async function askForTokens(cli: Invocation, service: Service): Promise<string[]> {
  if (service === 'slack') cli.remark(`\n${t('First make the app here: {0}', newSlackAppLink())}`);
  const output = new Writable({ write: (_chunk, _encoding, done) => done() });
  const reader = createInterface({ input: process.stdin, output, terminal: true, historySize: 0 });
  const lines: AsyncIterator<string, undefined> = reader[Symbol.asyncIterator]();
  const tokens: string[] = [];
  for (const prompt of tokenPrompts(service)) {
    cli.remark(`\n${prompt}:`);
    tokens.push((await lines.next()).value ?? '');
  }
  reader.close();
  return tokens;
}

async function status(cli: Invocation): Promise<void> {
  const found = (await cli.callIfOpen(phoneStatus, {})) ?? (await cli.perform(phoneStatus, {}));
  cli.print(found, (phone) =>
    phone
      ? `${serviceNames[phone.service]} @${phone.bot}: ${stateText(phone)}`
      : t('No phone is connected.'),
  );
}

async function digest(cli: Invocation, time: string): Promise<void> {
  const at = time === 'off' ? undefined : time;
  await cli.call(setDigest, { at });
  cli.print({ ok: true }, () => digestText(at));
}
