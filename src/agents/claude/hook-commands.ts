import path from 'node:path';
import { parse } from 'jsonc-parser';
import * as z from 'zod';
import { refuseDeepJson } from '../../base/nesting';
import { mebibyte, readBytes, withoutBom } from '../../base/text';
import { isRecord } from '../../base/validate';
import { claudeConfigFolder } from '../../core/team/discovery';

export interface HookCommand {
  event: string;
  command: string;
}

const hookSchema = z.object({ command: z.string().catch('') });
const matchersSchema = z.array(z.object({ hooks: z.array(hookSchema).catch([]) })).catch([]);

/** The settings files that a desk in `cwd` starts with. */
export function settingsFiles(cwd: string, isTrusted: boolean): string[] {
  const own = ['settings.json', 'settings.local.json'].map((name) =>
    path.join(cwd, '.claude', name),
  );
  return [path.join(claudeConfigFolder(), 'settings.json'), ...(isTrusted ? own : [])];
}

/** The commands that the settings make Claude Code run by itself in `cwd`. */
export function hookCommands(cwd: string, isTrusted: boolean): HookCommand[] {
  return settingsFiles(cwd, isTrusted).flatMap((file) => {
    const text = withoutBom(readBytes(file, mebibyte)?.toString() ?? '');
    const settings: unknown = parse(refuseDeepJson(text, file));
    return commandsIn(isRecord(settings) ? settings.hooks : undefined);
  });
}

/** The commands in a `hooks` key, of settings or of a definition. */
export function commandsIn(hooks: unknown): HookCommand[] {
  return Object.entries(isRecord(hooks) ? hooks : {}).flatMap(([event, matchers]) =>
    matchersSchema
      .parse(matchers)
      .flatMap((matcher) => matcher.hooks.map(({ command }) => ({ event, command }))),
  );
}

/** Claude Code sets this variable for hooks, and not for the commands of its shell tool. */
export const hookVariable = 'CLAUDE_PROJECT_DIR';
