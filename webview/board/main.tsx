import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import type { boardPage } from '../../src/features/queue/editor/contract';
import { showPage, useSaved, type PageProps } from '../frame/page';
import { Tabs } from '../frame/tabs';
import { Badge, Button, IconButton } from '../frame/toolkit';
import { applyEvent } from './arrange';
import './board.css';
import { Decisions } from './decisions';
import { Tickets } from './tickets';

export type BoardProps = PageProps<typeof boardPage>;

type Tab = 'tickets' | 'decisions';

function Board({ state, send }: BoardProps): VNode {
  const [tab, setTab] = useSaved<Tab>('tab', 'tickets');
  const [opened, setOpened] = useSaved<string | undefined>('opened', undefined);
  const [revealedAt, setRevealedAt] = useSaved('revealedAt', 0);
  const { reveal } = state;
  useLayoutEffect(() => {
    if (!reveal || reveal.at === revealedAt) return;
    setRevealedAt(reveal.at);
    setTab('tickets');
    setOpened(reveal.file);
  }, [reveal?.at]);

  const tabOf = (name: Tab, label: string, count: number): { name: Tab; content: VNode } => ({
    name,
    content: (
      <>
        {label} <Badge>{count}</Badge>
      </>
    ),
  });

  return (
    <div class="board">
      <div class="row tabs">
        <Tabs
          label={t('Board')}
          tabs={[
            tabOf('tickets', t('Tickets'), state.rows.length),
            tabOf('decisions', t('Decisions'), state.decisions.length),
          ]}
          selected={tab}
          onSelect={setTab}
        />
        <span class="grow muted ellipsis state">
          {state.isStarted
            ? t('The team is started: ready tickets begin by themselves.')
            : state.runningOn === undefined
              ? t('Tickets wait until you start the team.')
              : t('Running on {0}', state.runningOn)}
        </span>
        {!state.isStarted && state.desks.length > 0 && (
          <Button onClick={() => void send('startTeam', {})}>
            {state.runningOn === undefined ? t('Start Team') : t('Take Over')}
          </Button>
        )}
        <IconButton
          worded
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

showPage<typeof boardPage>('board', Board, applyEvent);
