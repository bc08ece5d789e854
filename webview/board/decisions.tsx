import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import type { Decision } from '../../src/features/queue/decision';
import { decisionStatusLabel } from '../../src/features/queue/labels';
import { searchDecisions } from '../../src/features/queue/search';
import { Fold } from '../frame/fold';
import { Icon } from '../frame/icon';
import { Markdown } from '../frame/markdown';
import { useSaved } from '../frame/page';
import { TextInput } from '../frame/text-input';
import { RelativeTime } from '../frame/time';
import { Button } from '../frame/toolkit';
import { nameLabel } from './card';
import type { BoardProps } from './main';

const looks = {
  standing: { name: 'law', color: 'testing.iconPassed' },
  proposed: { name: 'question' },
  reopened: { name: 'issue-reopened', color: 'problemsWarningIcon.foreground' },
  superseded: { name: 'history' },
  withdrawn: { name: 'discard' },
  broken: { name: 'error', color: 'problemsErrorIcon.foreground' },
};

export function Decisions({ state, send }: BoardProps): VNode {
  const [text, setText] = useSaved('decisionSearch', '');
  const found = searchDecisions(state.decisions, text);
  return (
    <>
      <div class="row wrap toolbar">
        <div class="box wide">
          <TextInput
            label={t('Search decisions')}
            value={text}
            onInput={setText}
            onEscape={() => setText('')}
          />
        </div>
        <Button onClick={() => void send('decide', {})}>{t('Record Decision…')}</Button>
      </div>
      {found.length === 0 && (
        <p class="muted hint">
          {state.decisions.length > 0
            ? t('Nothing matches.')
            : t('No decisions yet. Every desk is briefed on those that you or the desks record.')}
        </p>
      )}
      <div class="decisions">
        {found.map((decision) => (
          <Entry key={decision.file} decision={decision} send={send} />
        ))}
      </div>
    </>
  );
}

function Entry({ decision, send }: Pick<BoardProps, 'send'> & { decision: Decision }): VNode {
  const { file, title, status, by, verified, decided, body, problem } = decision;
  const isUndecided =
    status === 'reopened' || status === 'proposed' || decision.challenge !== undefined;
  const grounds = verified ? t('grounds verified') : t('grounds not verified');
  const summary = (
    <>
      <Icon {...looks[status]} />
      <span class="grow">
        <span class="verbatim">{title}</span>
        <br />
        <span class="muted">
          {problem ??
            [decisionStatusLabel(status), by && nameLabel(by), grounds].filter(Boolean).join(' · ')}
        </span>
      </span>
      {decided !== undefined && <RelativeTime at={decided} />}
    </>
  );
  return (
    <Fold summary={summary}>
      <div class="stack">
        <Markdown text={body} />
        <div class="row wrap">
          {isUndecided && (
            <Button onClick={() => void send('settle', { file, as: 'standing' })}>
              {t('Confirm')}
            </Button>
          )}
          {(isUndecided || status === 'standing') && (
            <>
              <Button secondary onClick={() => void send('replace', { file })}>
                {t('Replace…')}
              </Button>
              <Button secondary onClick={() => void send('settle', { file, as: 'withdrawn' })}>
                {t('Withdraw')}
              </Button>
            </>
          )}
          {(status === 'standing' || status === 'withdrawn') && (
            <Button secondary onClick={() => void send('reopen', { file })}>
              {t('Reopen…')}
            </Button>
          )}
          <Button secondary onClick={() => void send('open', { file })}>
            {t('Open File')}
          </Button>
        </div>
      </div>
    </Fold>
  );
}
