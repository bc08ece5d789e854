import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { verifyPage } from '../../src/features/verify/editor/contract';
import type { Progress } from '../../src/features/verify/operations';
import { Icon } from '../frame/icon';
import { showPage, type PageProps } from '../frame/page';
import { Button, Checkbox, Dropdown } from '../frame/toolkit';
import { Trip } from './trip';
import './verify.css';

type Props = PageProps<typeof verifyPage>;

function RoundTrips({ state, send }: Props): VNode {
  const { desks, trips, progress } = state;
  return (
    <div class="page stack">
      <h1>{t('Round trips')}</h1>
      <p class="muted">
        {t(
          'One desk must fetch a secret that only the other was given. The verdict rests on the records of the two processes, never on what a model says.',
        )}
      </p>
      {desks.length < 2 ? (
        <p>{t('A round trip needs two desks.')}</p>
      ) : (
        <Form state={state} send={send} />
      )}
      {progress && !progress.pair && (
        <Ring progress={progress} onStop={() => void send('stop', {})} />
      )}
      {trips.map((trip) => (
        <Trip key={trip.id} trip={trip} />
      ))}
    </div>
  );
}

function Form({ state: { desks, progress, rehearsal }, send }: Props): VNode {
  const [chosen, choose] = useState({ from: '', to: '', rehearse: false });
  useLayoutEffect(() => {
    if (progress) choose({ ...chosen, ...progress.pair, rehearse: progress.rehearse });
  }, [progress?.pair?.from, progress?.pair?.to, progress?.rehearse]);

  const among = (names: string[], name: string): string =>
    names.includes(name) ? name : (names[0] ?? '');
  const from = among(desks, chosen.from);
  const others = desks.filter((name) => name !== from);
  const to = among(others, chosen.to);
  const { rehearse } = chosen;
  const options = (names: string[]): { value: string; label: string }[] =>
    names.map((name) => ({ value: name, label: name }));

  return (
    <div class="row wrap form">
      <Dropdown
        label={t('The desk that asks')}
        value={from}
        options={options(desks)}
        onChange={(from) => choose({ ...chosen, from })}
      />
      <Icon name="arrow-right" />
      <Dropdown
        label={t('The desk that answers')}
        value={to}
        options={options(others)}
        onChange={(to) => choose({ ...chosen, to })}
      />
      <Button
        disabled={progress?.running}
        onClick={() => void send('run', { pair: { from, to }, rehearse })}
      >
        {t('Verify')}
      </Button>
      <Button secondary disabled={progress?.running} onClick={() => void send('run', { rehearse })}>
        {t('Verify the Whole Team')}
      </Button>
      {!rehearsal && (
        <Checkbox checked={rehearse} onChange={(rehearse) => choose({ ...chosen, rehearse })}>
          {t('Rehearse for free')}
        </Checkbox>
      )}
    </div>
  );
}

function Ring({ progress, onStop }: { progress: Progress; onStop: () => void }): VNode {
  const { total, proved, failed, running } = progress;
  return (
    <div class={`banner row ${failed > 0 ? 'error' : ''}`} role="status">
      <Icon name={running ? 'loading~spin' : proved === total ? 'pass' : 'warning'} />
      <span class="grow">
        {t('The whole team: {0} of {1} proved', proved, total)}
        {failed > 0 && ` · ${t('{0} not proved', failed)}`}
      </span>
      {running && (
        <Button secondary onClick={onStop}>
          {t('Stop Round Trips')}
        </Button>
      )}
    </div>
  );
}

showPage('verify', RoundTrips);
