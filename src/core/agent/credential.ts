import { t } from '@vscode/l10n';

/** What pays for a desk's model calls. Desks sees only the kind, never a key or a token. */
export type Credential =
  | 'subscription'
  | 'api-key'
  | 'cloud-provider'
  | 'rehearsal'
  /** Whatever Claude Code is signed in with; known exactly once a desk runs. */
  | 'login';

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
