import { plainCommands } from '../../base/shell/plain';
import type { CommandPolicy } from '../../core/agent/agent';
import type { Spec } from '../../core/agent/spec';
import type { CommandTerms, ToolUse } from '../../core/agent/tool-use';
import { findBash } from './bash';
import { bashRuling, fitsRule, isOnlyBlanketAllowed } from './bash-rules';
import { planOf, type LaunchPlan } from './plan';
import { toolUseOf } from './tool-use';
import { hasTool } from './tools';

/** What the settings and the definition of `spec` say of a command. */
export async function commandPolicy(spec: Spec, command: string): Promise<CommandPolicy> {
  const plan = await planOf(spec);
  const use = toolUseOf('Bash', { command });
  const terms = commandTerms(plan, use);
  const variables = Object.entries({ ...plan.env, ...plan.effective.env, ...plan.settings.env });
  const env = Object.fromEntries(
    variables.filter(([name]) => !plan.hiddenVariables.includes(name)),
  );
  const hasShell = hasTool(plan.cap, 'Bash');
  const ruling = terms.ruling === 'allow' && !hasShell ? 'unsure' : terms.ruling;
  return { ...terms, ruling, hasShell, use, shell: findBash(env), env };
}

/** Where there is no sandbox, or the settings close the way out, asking to leave it means nothing. */
export function commandTerms(
  plan: LaunchPlan,
  use: ToolUse,
): CommandTerms & Pick<ToolUse, 'leavesSandbox'> {
  const { effective, settings, allowedTools, toolRules = [], permissionMode } = plan;
  const { command = '', shell } = use;
  const layers = [effective, settings, { permissions: { allow: allowedTools } }];
  const allowed = [...layers.flatMap(({ permissions }) => permissions?.allow ?? []), ...toolRules];

  const hasSandbox = settings.sandbox?.enabled === true && !shell;
  const isClosed = [effective, settings].some(
    ({ sandbox }) => sandbox?.allowUnsandboxedCommands === false,
  );
  const canLeaveSandbox = hasSandbox && !isClosed && use.tool === 'Bash';
  const leavesSandbox = canLeaveSandbox && use.leavesSandbox;
  return {
    canLeaveSandbox,
    leavesSandbox,
    ruling: bashRuling(command, layers, permissionMode),
    isSandboxed: hasSandbox && !leavesSandbox && !isExcluded(command, plan),
    isOnlyBlanketAllowed: isOnlyBlanketAllowed(
      command,
      allowed,
      permissionMode,
      shell ? 'PowerShell' : 'Bash',
    ),
  };
}

/** Claude Code wants each part of a command excluded. In doubt, this takes it to be. */
function isExcluded(command: string, { ownSandbox }: LaunchPlan): boolean {
  const programs = (ownSandbox?.excludedCommands ?? []).map((pattern) =>
    pattern.includes('*') ? pattern : `${pattern}*`,
  );
  const fits = (line: string): boolean => programs.some((pattern) => fitsRule(`*${pattern}`, line));
  return plainCommands(command)?.every((words) => fits(words.join(' '))) ?? fits(command);
}
