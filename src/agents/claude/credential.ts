import type { AccountInfo } from '@anthropic-ai/claude-agent-sdk/core';
import type { Credential } from '../../core/agent/credential';

const cloudSwitches = ['BEDROCK', 'VERTEX', 'FOUNDRY'].map((name) => `CLAUDE_CODE_USE_${name}`);

/** What a process started with this environment would use. */
export function credentialOf(env: NodeJS.ProcessEnv): Credential {
  if (env.DESKS_REHEARSAL === '1') return 'rehearsal';
  if (cloudSwitches.some((name) => /^(1|true|yes|on)$/i.test(env[name] ?? ''))) {
    return 'cloud-provider';
  }
  if (env.ANTHROPIC_API_KEY || env.ANTHROPIC_AUTH_TOKEN) return 'api-key';
  return env.CLAUDE_CODE_OAUTH_TOKEN ? 'subscription' : 'login';
}

/** What a running process says that it uses. */
export function credentialInUse(account: AccountInfo, env: NodeJS.ProcessEnv): Credential {
  const expected = credentialOf(env);
  if (expected === 'rehearsal') return expected;
  if (account.apiProvider && account.apiProvider !== 'firstParty') return 'cloud-provider';
  if (account.apiKeySource && account.apiKeySource !== 'none') return 'api-key';
  return account.subscriptionType ? 'subscription' : expected;
}
