import { workspace } from 'vscode';
import { credentialOf, variablesIn, variablesSetting } from '../agents';
import { isRehearsal } from '../base/state';
import type { Credential } from '../core/agent/credential';

/**
 * What the user's settings add to Claude Code's environment. It may hold a key, so it stays out of
 * `process.env`, which all extensions share.
 */
export function agentVariables(): Record<string, string> {
  return isRehearsal() ? {} : variablesIn(workspace.getConfiguration().inspect(variablesSetting));
}

/** What pays for an office that this window starts. */
export function windowCredential(): Credential {
  return credentialOf({ ...process.env, ...agentVariables() });
}
