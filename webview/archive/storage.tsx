import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import type { ArchiveSettings } from '../../src/features/archive/settings';
import { sizeText } from '../../src/features/archive/size';
import type { archivePage } from '../../src/features/archive/editor/contract';
import type { ArchiveStatus } from '../../src/features/archive/operations';
import { Fold } from '../frame/fold';
import { language } from '../frame/format';
import type { Send } from '../frame/page';
import { Button, Checkbox, Dropdown } from '../frame/toolkit';

interface StorageProps {
  status: ArchiveStatus;
  send: Send<typeof archivePage>;
  onChange: () => void;
}

/** The archive's size, and folded under it, its settings. */
export function Storage({ status, send, onChange }: StorageProps): VNode {
  const { folder, everywhere, keep, problems } = status;
  const size = (bytes: number): string => sizeText(bytes, language);
  const configure = (settings: Partial<ArchiveSettings>): void =>
    void send('configure', settings).then(onChange);
  const facts = [
    t('Conversations kept: {0} ({1})', folder.conversations, size(folder.bytes)),
    everywhere.bytes > folder.bytes && t('All projects: {0}', size(everywhere.bytes)),
    keep === 'off' && t('Keeping is off'),
    t('Settings'),
  ];
  return (
    <>
      {problems[0] !== undefined && (
        <p class="banner warning verbatim">
          {t('A transcript could not be kept: {0}', problems[0])}
        </p>
      )}
      <Fold class="quiet" summary={facts.filter(Boolean).join(' · ')}>
        <div class="card stack storage">
          <div class="row wrap">
            {t('Keep conversations of')}
            <Dropdown
              label={t('Keep conversations of')}
              value={keep}
              onChange={(keep) => configure({ keep })}
              options={[
                { value: 'folder', label: t('Folders opened with Desks') },
                { value: 'everywhere', label: t('Every Claude Code project') },
                { value: 'off', label: t('No folder') },
              ]}
            />
          </div>
          <Checkbox
            checked={status.desksSeeSessions}
            onChange={(desksSeeSessions) => configure({ desksSeeSessions })}
          >
            {t('Let desks search my own sessions in this folder')}
          </Checkbox>
          <div>
            <Button secondary onClick={() => void send('purge', {}).then(onChange)}>
              {t('Purge…')}
            </Button>
          </div>
        </div>
      </Fold>
    </>
  );
}
