import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import type { boardPage } from '../../src/editor/queue/contract';
import { showPage, useSaved, type PageProps } from '../frame/page';
import { Badge, Button, IconButton } from '../frame/toolkit';
import { applyEvent } from './arrange';
import './board.css';
import { Decisions } from './decisions';
import { Tickets } from './tickets';

export type BoardProps = PageProps<typeof boardPage>;

const tabs = ['tickets', 'decisions'] as const;

function Board({ state, send }: BoardProps): VNode {
  const [tab, setTab] = useSaved<(typeof tabs)[number]>('tab', 'tickets');
  const [opened, setOpened] = useSaved<string | undefined>('opened', undefined);
  const [revealedAt, setRevealedAt] = useSaved('revealedAt', 0);
  const { reveal } = state;
  useEffect(() => {
    if (!reveal || reveal.at === revealedAt) return;
    setRevealedAt(reveal.at);
    setTab('tickets');
    setOpened(reveal.file);
  }, [reveal?.at]);

  const labels = { tickets: t('Tickets'), decisions: t('Decisions') };
  const counts = { tickets: state.rows.length, decisions: state.decisions.length };
  const switchByKey = ({ key }: KeyboardEvent): void => {
    if (key !== 'ArrowLeft' && key !== 'ArrowRight') return;
    const other = tab === 'tickets' ? 'decisions' : 'tickets';
    setTab(other);
    document.getElementById(`tab-${other}`)?.focus();
  };

  return (
    <div class="board">
      <div class="row tabs">
        <div class="row" role="tablist" aria-label={t('Board')} onKeyDown={switchByKey}>
          {tabs.map((name) => (
            <button
              key={name}
              id={`tab-${name}`}
              type="button"
              role="tab"
              aria-selected={name === tab}
              tabIndex={name === tab ? 0 : -1}
              onClick={() => setTab(name)}
            >
              {labels[name]} <Badge>{counts[name]}</Badge>
            </button>
          ))}
        </div>
        <span class="grow muted ellipsis state">
          {state.isStarted
            ? t('The team is started: ready tickets begin by themselves.')
            : t('Tickets wait until you start the team.')}
        </span>
        {!state.isStarted && state.desks.length > 0 && (
          <Button onClick={() => void send('startTeam', {})}>{t('Start Team')}</Button>
        )}
        <IconButton
          icon="notebook"
          label={t('Write Report…')}
          onClick={() => void send('report', {})}
        />
      </div>
      {state.problem !== undefined && (
        <p class="banner error" role="alert">
          {state.problem}
        </p>
      )}
      <div class="panel" role="tabpanel" aria-labelledby={`tab-${tab}`}>
        {tab === 'tickets' ? (
          <Tickets state={state} send={send} opened={opened} onOpen={setOpened} />
        ) : (
          <Decisions state={state} send={send} />
        )}
      </div>
    </div>
  );
}

showPage<typeof boardPage>(Board, applyEvent);
