import path from 'node:path';
import type { LocalPlugin } from '../../agents/claude/plugin';
import { withFrontMatter } from '../../base/front-matter';
import { shellScript, shellWord, windowsScript, type Start } from '../../base/script';

/** How the plugin starts Desks for its folder. */
export interface Launch {
  folder: string;
  /** Node, or the editor's own runtime. */
  runtime: string;
  cli: string;
  desksHome: string;
  platform: NodeJS.Platform;
}

/** Monitor ends a watch after this long at the most. */
const longestWatchMs = 1_800_000;

/** How a session gets woken by the outcome of a request, for the model to follow. */
export function wakeInstructions(file: string): string {
  return `To be woken by the outcome, call the Monitor tool (load it with ToolSearch if need be) with timeout_ms ${longestWatchMs} and this command:
desks delegations wait ${shellWord(file)}
If Monitor expires first, call it again. If you have no Monitor tool, run that command with Bash in the background. Then end your turn: do not poll.`;
}

const skill = withFrontMatter(
  {
    name: 'delegate',
    description:
      'Hand work to someone outside the team, such as the Claude desktop app (Cowork), through a request file. With --wait, be woken when it is done.',
    'argument-hint': '[--wait [minutes]] task',
    'allowed-tools': ['mcp__plugin_desks_desks__delegate', 'Bash(desks delegations wait *)'],
  },
  `Delegate this: $ARGUMENTS

1. Write the task so that it is complete in itself. The receiver has seen nothing of this conversation: give the background, and say what must be true for the work to be done.
2. Call the \`delegate\` tool of the desks server with that task and the files to read. If \`--wait\` was given, set \`waitMinutes\` to the number after it, or to 60.
3. If \`--wait\` was given, start the watch as the tool's answer says.
4. Show the user the line to paste into the other app, and end your turn at once.
`,
);

/** The files of the plugin and of the marketplace that offers it, by path from its location. */
export function pluginFiles(plugin: LocalPlugin, launch: Launch): Record<string, string> {
  const json = (value: object): string => `${JSON.stringify(value, undefined, 2)}\n`;
  const description = "Reach this folder's desks, queue and delegations from Claude Code.";
  const launcher = path.join(plugin.location, 'plugin', 'bin', 'desks');
  const onWindows = launch.platform === 'win32';
  const viaCmd = (word: string): object => ({
    command: 'cmd.exe',
    args: ['/d', '/c', 'call', `${launcher}.cmd`, word],
  });
  // A hook that exits with 2 would block the subagent, so this one always exits with 0.
  const hook = onWindows
    ? viaCmd('hook')
    : { command: '/bin/sh', args: ['-c', '"$0" hook 2>/dev/null; exit 0', launcher] };

  return {
    '.claude-plugin/marketplace.json': json({
      name: plugin.marketplace,
      owner: { name: 'Desks' },
      plugins: [{ name: plugin.name, source: './plugin', description }],
    }),
    'plugin/.claude-plugin/plugin.json': json({
      name: plugin.name,
      version: DESKS_VERSION,
      description,
    }),
    'plugin/.mcp.json': json({
      mcpServers: { desks: onWindows ? viaCmd('mcp') : { command: launcher, args: ['mcp'] } },
    }),
    'plugin/hooks/hooks.json': json({
      hooks: {
        PreToolUse: [{ matcher: 'Agent|Task', hooks: [{ type: 'command', ...hook, timeout: 10 }] }],
      },
    }),
    'plugin/skills/delegate/SKILL.md': skill,
    'plugin/bin/desks': shellScript(startOf(launch)),
    ...(onWindows && {
      'plugin/bin/desks.cmd': `${windowsScript(startOf(launch))}if "%~1"=="hook" exit /b 0\r\n`,
    }),
  };
}

/** The session's shell finds this as `desks`, so it acts as the session and cannot approve. */
function startOf({ folder, runtime, cli, desksHome }: Launch): Start {
  return {
    runtime,
    words: [cli, '-C', folder],
    env: { DESKS_SESSION: '1', DESKS_HOME: desksHome },
  };
}
