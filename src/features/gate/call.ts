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
  const own = around.rules.forTool(use.tool);
  const ofServer = use.kind === 'mcp' ? mcpActions(use, own.length > 0) : [];
  const actions = [...own, ...shown.actions, ...ofServer];
  // A gated tool that takes no command line does just the one thing.
  const isPlain = shown.isPlain || (actions.length > 0 && use.command === undefined);
  return { ...shown, actions, isPlain };
}

function shownEffects(use: ToolUse, around: Surroundings): Effects {
  const { kind, tool, effect } = use;
  const command = use.isReadOnly ? undefined : use.command;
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
    if (use.shell) return foreignEffects(command, true, around);
    const shown = commandEffects(command, around);
    return kind === 'mcp' ? { ...shown, isPlain: false } : shown;
  }
  if (kind === 'mcp') {
    const files = mcpFiles(use).map(resolve);
    const written = use.isDestructive ? files : [];
    return effects({
      fileEffects: written.map((path) => ({ path, how: 'write', rule: tool })),
      mentions: files,
    });
  }

  const files = use.paths.map(resolve);
  if (kind !== 'write') {
    const actions = effect ? [{ kind: effect, rule: tool, destination: tool }] : [];
    return effects({ actions, mentions: files });
  }
  return effects({
    fileEffects: files.map((path) => ({ path, how: 'write', rule: tool })),
    isPlain: true,
  });
}
