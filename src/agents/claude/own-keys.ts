import type { Spec } from '../../core/agent/spec';

/** What pays for Claude Code. */
export const ownKeyVariables = [
  'ANTHROPIC_API_KEY',
  'ANTHROPIC_AUTH_TOKEN',
  'ANTHROPIC_CUSTOM_HEADERS',
  'ANTHROPIC_FOUNDRY_API_KEY',
  'AWS_BEARER_TOKEN_BEDROCK',
  'CLAUDE_CODE_OAUTH_TOKEN',
];

/** The variables that a process's commands do not get. */
export function hiddenFromCommands({ hidden, definition, trust }: Spec): string[] {
  const listed = trust.trusted ? (definition?.desk.secrets ?? []) : [];
  const ownKeys = ownKeyVariables.filter((name) => !listed.includes(name));
  return [...new Set([...ownKeys, ...hidden.variables])];
}

/** Empties the hidden variables for hooks and servers too, even where a settings file sets them. */
export function emptiedVariables({ hidden }: Spec): Record<string, string> {
  const names = hidden.variables.filter((name) => !ownKeyVariables.includes(name));
  return Object.fromEntries(names.map((name) => [name, '']));
}

/** For `CLAUDE_ENV_FILE`, which Claude Code runs in the shell of each command. */
export function unsetLine(names: readonly string[]): string {
  return names.length > 0 ? `unset ${names.join(' ')}` : '';
}
