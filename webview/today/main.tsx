import './today.css';
import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { language } from '../frame/format';
import { showPage, useFocus } from '../frame/page';
import { Button } from '../frame/toolkit';
import { Chief } from './chief';
import { Needs } from './needs';
import { Cost, Goals, Working } from './overview';
import type { TodayProps } from './parts';
import { Results } from './results';

function Today(props: TodayProps): VNode {
  const { state, send } = props;
  // A card takes the focus, not its first button: a stray Enter must approve nothing.
  useFocus(state.focus);
  const date = new Date().toLocaleDateString(language, {
    weekday: 'long',
    month: 'long',
    day: 'numeric',
  });

  return (
    <div class="page today">
      <div class="top row wrap">
        <h1>{t('Today')}</h1>
        <span class="muted grow">{date}</span>
        {!state.isStarted && (
          <>
            <span class="muted">
              {state.runningOn === undefined
                ? t('Tickets wait until the team is started.')
                : t('Running on {0}', state.runningOn)}
            </span>
            <Button onClick={() => void send('startTeam', {})}>
              {state.runningOn === undefined ? t('Start Team') : t('Take Over')}
            </Button>
          </>
        )}
      </div>
      {state.problem !== undefined && (
        <p class="banner error" role="alert">
          {state.problem}
        </p>
      )}
      <Chief {...props} />
      <div class="columns">
        <div class="column">
          <Needs {...props} />
          <Results {...props} />
        </div>
        <div class="column">
          <Goals {...props} />
          <Working {...props} />
          <Cost {...props} />
        </div>
      </div>
    </div>
  );
}

showPage('today', Today);
