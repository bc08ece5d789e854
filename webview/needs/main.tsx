import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import type { needsPage } from '../../src/features/today/editor/contract';
import { Icon } from '../frame/icon';
import { showPage, useFocus, type PageProps } from '../frame/page';
import { NeedCard } from './need-card';

function Needs({ state: { needs, focus }, send }: PageProps<typeof needsPage>): VNode {
  // The card takes the focus, not its first button: a stray Enter must approve nothing.
  useFocus(focus);

  return (
    <div class="page stack">
      <h1>{t('Needs you')}</h1>
      {needs.length === 0 && (
        <p class="row muted">
          <Icon name="check-all" />
          {t('Nothing needs you.')}
        </p>
      )}
      {needs.map((need) => (
        <NeedCard key={need.id} need={need} onAnswer={(answer) => send('answer', answer)}>
          {need.desk && (
            <button
              type="button"
              class="link"
              title={t('Open the conversation')}
              onClick={() => void send('openDesk', { desk: need.desk })}
            >
              {need.desk}
            </button>
          )}
        </NeedCard>
      ))}
    </div>
  );
}

showPage(Needs);
