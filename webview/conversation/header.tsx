import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import type { DeskAction, Overview } from '../../src/features/conversation/editor/contract';
import { isBusy } from '../../src/editor/desk-look';
import { dateAndTime } from '../frame/format';
import { StateLabel } from '../frame/icon';
import { IconButton } from '../frame/toolkit';

export function Header(props: { overview: Overview; onAct: (action: DeskAction) => void }): VNode {
  const { status, rehearsal } = props.overview;
  const { name, state, detail, reason, until, process } = status;
  const isTrouble = ['failed', 'not-signed-in', 'rate-limited', 'retrying', 'paused'].includes(
    state,
  );
  const button = (action: DeskAction, icon: string, label: string): VNode => (
    <IconButton key={action} icon={icon} label={label} onClick={() => props.onAct(action)} />
  );
  const resumesAt = until && dateAndTime(until);

  return (
    <header>
      <div class="bar row">
        <h1 class="ellipsis">{name}</h1>
        <span class="state" role="status">
          <StateLabel state={state} />
        </span>
        <span class="grow ellipsis muted">{!isTrouble && detail}</span>
        {rehearsal && <span class="tag">{t('Rehearsal')}</span>}
        <span class="row tight">
          {isBusy(state) && button('interrupt', 'debug-pause', t('Interrupt Desk'))}
          {process
            ? button('stop', 'debug-stop', t('Stop Desk'))
            : button('start', 'play', t('Start Desk'))}
          {button('freshStart', 'clear-all', t('Fresh Start…'))}
          {button('openInTerminal', 'terminal', t('Open in Terminal'))}
          {button('openDefinition', 'go-to-file', t('Open Definition'))}
        </span>
      </div>
      {isTrouble && (detail ?? resumesAt) && (
        <p class="banner warning verbatim" role="alert">
          {resumesAt && `${t('It goes on by itself at {0}.', resumesAt)} `}
          {reason ?? detail}
        </p>
      )}
    </header>
  );
}
