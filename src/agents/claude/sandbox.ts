import type { Settings } from '@anthropic-ai/claude-agent-sdk/core';
import type { Spec } from '../../core/agent/spec';

type SandboxSettings = NonNullable<Settings['sandbox']>;

/** What pays for Claude Code. No command needs it. */
const ownKeys = [
  'ANTHROPIC_API_KEY',
  'ANTHROPIC_AUTH_TOKEN',
  'ANTHROPIC_CUSTOM_HEADERS',
  'ANTHROPIC_FOUNDRY_API_KEY',
  'AWS_BEARER_TOKEN_BEDROCK',
  'CLAUDE_CODE_OAUTH_TOKEN',
];

/** A spec's sandbox in Claude Code's terms. The lists of the user's own settings are added to these. */
export function sandboxSettings({ sandbox, hidden }: Spec): SandboxSettings | undefined {
  if (!sandbox) return undefined;
  return {
    enabled: true,
    failIfUnavailable: true,
    filesystem: {
      allowWrite: sandbox.writable,
      denyWrite: sandbox.readOnly,
      denyRead: hidden.paths,
    },
    network: { allowedDomains: sandbox.hosts },
    credentials: {
      envVars: [...ownKeys, ...hidden.variables].map((name) => ({ name, mode: 'deny' })),
    },
  };
}
