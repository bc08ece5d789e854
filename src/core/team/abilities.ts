import { t } from '@vscode/l10n';

/** What a desk or a job may do, for someone who knows no tool by name. */
export const plainAbilities = ['read', 'write', 'run', 'web'] as const;

type Ability = (typeof plainAbilities)[number];

/** The tools behind each ability. */
export type AbilityTools = Record<Ability, string[]>;

export function abilityLabels(): Record<Ability, string> {
  return {
    read: t('Read files'),
    write: t('Write files'),
    run: t('Run commands'),
    web: t('Use the web'),
  };
}
