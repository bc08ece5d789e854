import { t } from '@vscode/l10n';
import { InputError } from '../../base/errors';
import { mebibyte } from '../../base/text';
import { isRecord } from '../../base/validate';
import { effects, type Effects } from './action';
import { commandEffects, foreignEffects, type Surroundings } from './command';
import { builtInActions, mcpActions, mcpFiles } from './rules/tools';
import { homeIn, pathFrom } from './shell/words';

const fileWriters = new Set(['Write', 'Edit', 'MultiEdit', 'NotebookEdit']);

/** The command line in a tool's input, if it has one. */
export function commandOf(input: unknown): string | undefined {
  return isRecord(input) && typeof input.command === 'string' ? input.command : undefined;
}

/** What a call of any tool would do. */
export function callEffects(tool: string, input: unknown, around: Surroundings): Effects {
  const shown = shownEffects(tool, isRecord(input) ? input : {}, around);
  const actions = [...around.rules.forTool(tool), ...shown.actions];
  // A gated tool that takes no command line does just the one thing.
  const isPlain = shown.isPlain || (actions.length > 0 && commandOf(input) === undefined);
  return { ...shown, actions, isPlain };
}

function shownEffects(tool: string, input: Record<string, unknown>, around: Surroundings): Effects {
  if (tool.startsWith('mcp__desks__')) return effects();
  const resolve = (file: string): string =>
    pathFrom(
      around.cwd,
      file.trim().replace(/^~(?=[\\/]|$)/, () => homeIn(around.env) ?? '~'),
    );

  const command = commandOf(input);
  if (command !== undefined) {
    if (command.length > mebibyte) {
      throw new InputError(t('The command is longer than the limit of 1 MiB.'));
    }
    if (tool === 'PowerShell') return foreignEffects(command, false, around);
    const shown = commandEffects(command, around);
    if (!tool.startsWith('mcp__')) return shown;
    return { ...shown, actions: [...shown.actions, ...mcpActions(tool, input)], isPlain: false };
  }
  if (tool.startsWith('mcp__')) {
    const { files, writes } = mcpFiles(tool, input);
    return effects({
      actions: mcpActions(tool, input),
      touches: writes
        ? files.map((file) => ({ path: resolve(file), how: 'write', rule: tool }))
        : [],
      mentions: files.map(resolve),
    });
  }

  const files = [input.file_path, input.notebook_path, input.path, tool === 'Glob' && input.pattern]
    .filter((file) => typeof file === 'string')
    .map(resolve);
  if (!fileWriters.has(tool))
    return effects({ actions: builtInActions(tool, input), mentions: files });
  return effects({
    touches: files.map((path) => ({ path, how: 'write', rule: tool })),
    isPlain: true,
  });
}
