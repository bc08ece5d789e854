import type { AccountInfo } from '@anthropic-ai/claude-agent-sdk/core';
import { t } from '@vscode/l10n';

/** What pays for a desk's model calls. Desks sees only the kind, never a key or a token. */
export type Credential =
  | 'subscription'
  | 'api-key'
  | 'cloud-provider'
  | 'rehearsal'
  /** Whatever Claude Code is signed in with; known exactly once a desk runs. */
  | 'login';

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

/** Where that is not known, it counts as billed, so that the default cap holds. */
export function isBilledByUse(credential: Credential | undefined): boolean {
  return credential !== 'subscription' && credential !== 'rehearsal';
}

export function describeCredential(credential: Credential): string {
  switch (credential) {
    case 'subscription':
      return t('your Claude subscription');
    case 'api-key':
      return t('an API key, billed by use');
    case 'cloud-provider':
      return t('your cloud provider, billed by use');
    case 'rehearsal':
      return t('nobody: this is a free rehearsal');
    case 'login':
      return t('the account that Claude Code is signed in with');
  }
}
