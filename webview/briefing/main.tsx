import './briefing.css';
import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import type { briefingPage } from '../../src/features/handoff/editor/contract';
import { Fold } from '../frame/fold';
import { count } from '../frame/format';
import { showPage, type PageProps } from '../frame/page';
import { Button, IconButton } from '../frame/toolkit';

function Briefing({ state, send }: PageProps<typeof briefingPage>): VNode {
  const { desk, briefing } = state;
  if (!briefing) {
    return (
      <div class="page">
        <Button onClick={() => void send('refresh', {})}>{t('Show Briefing')}</Button>
      </div>
    );
  }
  const { parts, warnings } = briefing;
  const size = (characters: number): string => t('{0} characters', count(characters));
  return (
    <div class="page stack">
      <header class="row wrap">
        <h1 class="grow ellipsis">{t('Briefing: {0}', desk)}</h1>
        <strong>{size(parts.reduce((sum, { characters }) => sum + characters, 0))}</strong>
        <IconButton
          worded
          icon="refresh"
          label={t('Refresh')}
          onClick={() => void send('refresh', {})}
        />
      </header>
      <p class="muted">
        {t(
          "This is what the desk is told when it starts, word for word, after Claude Code's own instructions.",
        )}
      </p>
      {warnings.map((warning) => (
        <p key={warning} class="banner warning">
          {warning}
        </p>
      ))}
      {parts.map(({ title, text, characters }) => (
        <Fold
          key={title}
          startsOpen
          summary={
            <>
              <strong class="grow">{title}</strong> <span class="muted">{size(characters)}</span>
            </>
          }
        >
          <pre>{text}</pre>
        </Fold>
      ))}
    </div>
  );
}

showPage<typeof briefingPage>('briefing', Briefing);
