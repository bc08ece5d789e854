import { t } from '@vscode/l10n';
import type { ComponentChildren, VNode } from 'preact';
import type { teamPage } from '../../src/features/org/editor/contract';
import { showPage, type PageProps } from '../frame/page';
import { Button } from '../frame/toolkit';
import { Asks, Trips } from './activity';
import { Chart } from './chart';
import { ToolMatrix } from './matrix';
import './team.css';

function Team({ state, send }: PageProps<typeof teamPage>): VNode {
  const { top, shared, asks, trips, matrix } = state;
  const open = (desk: string): void => void send('editDesk', { desk });
  const isEmpty = matrix.rows.length === 0;
  return (
    <div class="page team">
      <header class="row wrap">
        <h1 class="grow">{t('Team')}</h1>
        <Button secondary disabled={isEmpty} onClick={() => void send('route', {})}>
          {t('Who Takes This?')}
        </Button>
        <Button secondary disabled={isEmpty} onClick={() => void send('verify', {})}>
          {t('Verify Round Trip…')}
        </Button>
        <Button secondary onClick={() => void send('newDesk', {})}>
          {t('New Desk…')}
        </Button>
      </header>
      {isEmpty ? (
        <p class="muted">{t('This team has no desks yet.')}</p>
      ) : (
        <>
          <Section title={t('Org chart')}>
            <Chart top={top} shared={shared} asks={asks} open={open} />
          </Section>
          <Section title={t('Who is asking whom')}>
            <Asks asks={asks} />
          </Section>
          <Section title={t('Round trips')}>
            <Trips trips={trips} />
          </Section>
          <Section title={t('Tools')}>
            <ToolMatrix matrix={matrix} open={open} />
          </Section>
        </>
      )}
    </div>
  );
}

function Section(props: { title: string; children: ComponentChildren }): VNode {
  return (
    <section class="stack" aria-label={props.title}>
      <h2>{props.title}</h2>
      {props.children}
    </section>
  );
}

showPage<typeof teamPage>('team', Team);
