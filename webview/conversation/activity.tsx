import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import type { DeskStatus } from '../../src/core/desk/status';
import { isBusy } from '../../src/editor/desk-look';
import { dateAndTime } from '../frame/format';
import { StateLabel } from '../frame/icon';
import { withoutFolder } from '../frame/page';
import { Button } from '../frame/toolkit';

export function canStop({ state }: DeskStatus): boolean {
  return isBusy(state) || state === 'starting';
}

/** What the desk is doing, and the way to stop it. */
export function Activity({ status, onStop }: { status: DeskStatus; onStop: () => void }): VNode {
  const { state, until } = status;
  const isWaitedOut = ['rate-limited', 'retrying', 'paused'].includes(state);
  return (
    <div class="activity row">
      <span class="state" role="status">
        <StateLabel state={state} />
      </span>
      <span
        class={`grow muted ${isWaitedOut ? 'verbatim' : 'ellipsis'}`}
        role={isWaitedOut ? 'alert' : undefined}
      >
        {until !== undefined && `${t('It goes on by itself at {0}.', dateAndTime(until))} `}
        {detailOf(status)}
      </span>
      {canStop(status) && (
        <Button secondary onClick={onStop} title={t('Interrupt the desk (Escape)')}>
          {t('Stop')}
        </Button>
      )}
    </div>
  );
}

/** A failure and a need are left out, since the conversation shows them in their place. */
function detailOf({ state, detail = '', until }: DeskStatus): string {
  if (['failed', 'not-signed-in', 'needs-you', 'in-terminal'].includes(state) || until) return '';
  return state === 'working' ? detail.split(': ').map(withoutFolder).join(': ') : detail;
}
