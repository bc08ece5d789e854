import { t } from '@vscode/l10n';
import type { roles } from './definition';

export type Role = (typeof roles)[number];

export function roleLabels(): Record<Role, string> {
  return {
    member: t('Member'),
    lead: t('Lead'),
    chief: t('Chief'),
    shared: t('Shared by all'),
    gatekeeper: t('Gatekeeper'),
  };
}
