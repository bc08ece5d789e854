import { t } from '@vscode/l10n';
import { InputError } from '../../base/errors';
import { mebibyte } from '../../base/text';
import type { ToolUse } from '../../core/agent/tool-use';
import { effects, type Effects } from './action';
import { commandEffects, foreignEffects, type Surroundings } from './command';
import { mcpActions, mcpFiles } from './rules/tools';
import { homeIn, pathFrom } from '../../base/shell/words';

/** What a call of any tool would do. */
export function callEffects(use: ToolUse, around: Surroundings): Effects {
  const shown = shownEffects(use, around);
  const actions = [...around.rules.forTool(use.tool), ...shown.actions];
  // A gated tool that takes no command line does just the one thing.
  const isPlain = shown.isPlain || (actions.length > 0 && use.command === undefined);
  return { ...shown, actions, isPlain };
}

function shownEffects(use: ToolUse, around: Surroundings): Effects {
  const { kind, tool, input, command, effect } = use;
  if (kind === 'desks') return effects();
  const resolve = (file: string): string =>
    pathFrom(
      around.cwd,
      file.trim().replace(/^~(?=[\\/]|$)/, () => homeIn(around.env) ?? '~'),
    );

  if (command !== undefined) {
    if (command.length > mebibyte) {
      throw new InputError(t('The command is longer than the limit of 1 MiB.'));
    }
    if (use.shell) return foreignEffects(command, false, around);
    const shown = commandEffects(command, around);
    if (kind !== 'mcp') return shown;
    return { ...shown, actions: [...shown.actions, ...mcpActions(tool, input)], isPlain: false };
  }
  if (kind === 'mcp') {
    const { files, writes } = mcpFiles(tool, input);
    return effects({
      actions: mcpActions(tool, input),
      touches: writes
        ? files.map((file) => ({ path: resolve(file), how: 'write', rule: tool }))
        : [],
      mentions: files.map(resolve),
    });
  }

  const files = use.paths.map(resolve);
  if (kind !== 'write') {
    const actions = effect ? [{ kind: effect, rule: tool, destination: tool }] : [];
    return effects({ actions, mentions: files });
  }
  return effects({
    touches: files.map((path) => ({ path, how: 'write', rule: tool })),
    isPlain: true,
  });
}
