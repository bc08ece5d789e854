import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import type { Role } from '../../src/agents/claude/passages';
import type { ownSessions } from '../../src/features/archive/operations';
import { TextInput } from '../frame/text-input';
import { Checkbox, Dropdown } from '../frame/toolkit';

/** What the user has typed and chosen. An empty filter lets everything through. */
export interface Choices {
  text: string;
  who: string;
  role: Role | '';
  since: string;
  everywhere: boolean;
}

interface FiltersProps {
  choices: Choices;
  desks: string[];
  hasOtherProjects: boolean;
  onChange: (choices: Choices) => void;
}

export function Filters({ choices, desks, hasOtherProjects, onChange }: FiltersProps): VNode {
  const change = (part: Partial<Choices>): void => onChange({ ...choices, ...part });
  return (
    <div class="stack" role="search">
      <TextInput
        label={t('Search conversations')}
        value={choices.text}
        onInput={(text) => change({ text })}
        onSubmit={() => change({})}
        autoFocus
      />
      <div class="row wrap filters">
        <Dropdown
          label={t('Whose conversation')}
          value={choices.who}
          onChange={(who) => change({ who })}
          options={[
            { value: '', label: t('Everyone') },
            { value: 'session' satisfies typeof ownSessions, label: t('Your own sessions') },
            ...desks.map((name) => ({ value: name, label: name })),
          ]}
        />
        <Dropdown<Choices['role']>
          label={t('Kind of text')}
          value={choices.role}
          onChange={(role) => change({ role })}
          options={[
            { value: '', label: t('All text') },
            { value: 'user', label: t('Messages') },
            { value: 'assistant', label: t('Replies') },
            { value: 'tool', label: t('Tool use') },
          ]}
        />
        <Dropdown
          label={t('When')}
          value={choices.since}
          onChange={(since) => change({ since })}
          options={[
            { value: '', label: t('Any time') },
            { value: 'today', label: t('Today') },
            ...[7, 30, 90].map((days) => ({ value: `${days}d`, label: t('Last {0} days', days) })),
          ]}
        />
        {(hasOtherProjects || choices.everywhere) && (
          <Checkbox checked={choices.everywhere} onChange={(everywhere) => change({ everywhere })}>
            {t('Other projects too')}
          </Checkbox>
        )}
      </div>
    </div>
  );
}
