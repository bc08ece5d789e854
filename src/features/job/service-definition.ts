import path from 'node:path';
import { t } from '@vscode/l10n';
import { InputError, Refusal } from '../../base/errors';
import { pathHash } from '../../base/paths';

/** The program that a service keeps running. */
export interface Program {
  command: string[];
  env: Record<string, string>;
  /** The file that gets its errors. */
  log: string;
}

/** How one system's service manager is told about one folder's service. */
export interface ServiceDefinition {
  file: string;
  text(program: Program): string;
  start: string[][];
  stop: string[];
  /** To run once the file is gone. */
  forget?: string[];
}

export interface Machine {
  platform: NodeJS.Platform;
  home: string;
  uid: number;
  env: NodeJS.ProcessEnv;
}

export function serviceDefinition(folder: string, machine: Machine): ServiceDefinition {
  const name = `desks-${pathHash(folder)}`;
  if (machine.platform === 'darwin') return launchAgent(name, machine);
  if (machine.platform === 'linux') return userUnit(`${name}.service`, machine);
  throw new Refusal(
    t('A service needs macOS or Linux. On Windows, have Task Scheduler run "desks up" at sign-in.'),
  );
}

function launchAgent(label: string, { home, uid }: Machine): ServiceDefinition {
  const file = path.join(home, 'Library', 'LaunchAgents', `${label}.plist`);
  const element = (tag: string, text: string): string =>
    `<${tag}>${oneLine(text).replace(/[&<>]/g, (mark) => `&#${mark.charCodeAt(0)};`)}</${tag}>`;
  return {
    file,
    start: [['launchctl', 'bootstrap', `gui/${uid}`, file]],
    stop: ['launchctl', 'bootout', `gui/${uid}/${label}`],
    text: ({ command, env, log }) => `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
<dict>
  <key>Label</key>${element('string', label)}
  <key>ProgramArguments</key>
  <array>
    ${command.map((word) => element('string', word)).join('\n    ')}
  </array>
  <key>EnvironmentVariables</key>
  <dict>
    ${Object.entries(env)
      .map(([key, value]) => element('key', key) + element('string', value))
      .join('\n    ')}
  </dict>
  <key>StandardErrorPath</key>${element('string', log)}
  <key>RunAtLoad</key><true/>
  <key>KeepAlive</key><dict><key>SuccessfulExit</key><false/></dict>
  <key>AbandonProcessGroup</key><true/>
</dict>
</plist>
`,
  };
}

function userUnit(unit: string, { home, env }: Machine): ServiceDefinition {
  const systemctl = (...words: string[]): string[] => ['systemctl', '--user', ...words];
  const quoted = (text: string): string =>
    `"${oneLine(text).replace(/["\\]/g, '\\$&').replaceAll('%', '%%')}"`;
  return {
    file: path.join(env.XDG_CONFIG_HOME || path.join(home, '.config'), 'systemd', 'user', unit),
    start: [systemctl('daemon-reload'), systemctl('enable', '--now', unit)],
    stop: systemctl('disable', '--now', unit),
    forget: systemctl('daemon-reload'),
    // The colon turns off the expansion of $NAME. KillMode spares an office that is in use.
    text: (program) => `[Unit]
Description=Desks office

[Service]
ExecStart=:${program.command.map(quoted).join(' ')}
${Object.entries(program.env)
  .map(([key, value]) => `Environment=${quoted(`${key}=${value}`)}`)
  .join('\n')}
StandardError=append:${oneLine(program.log).replaceAll('%', '%%')}
Restart=on-failure
RestartSec=10
KillMode=process

[Install]
WantedBy=default.target
`,
  };
}

function oneLine(text: string): string {
  if (!/\p{Cc}/u.test(text)) return text;
  throw new InputError(
    t('A service cannot use {0}: it holds a control character.', JSON.stringify(text)),
  );
}
