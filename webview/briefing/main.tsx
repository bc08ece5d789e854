import './briefing.css';
import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import type { briefingPage } from '../../src/editor/handoff/contract';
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
  const size = (characters: number): string =>
    t('{0} characters', characters.toLocaleString(document.documentElement.lang));
  return (
    <div class="page stack">
      <header class="row wrap">
        <h1 class="grow ellipsis">{t('Briefing: {0}', desk)}</h1>
        <strong>{size(parts.reduce((sum, { characters }) => sum + characters, 0))}</strong>
        <IconButton icon="refresh" label={t('Refresh')} onClick={() => void send('refresh', {})} />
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
        <details key={title} open>
          <summary>
            <strong>{title}</strong> <span class="muted">{size(characters)}</span>
          </summary>
          <pre>{text}</pre>
        </details>
      ))}
    </div>
  );
}

showPage<typeof briefingPage>(Briefing);
