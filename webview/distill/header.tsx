import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import type { distillPage, DistillState } from '../../src/features/handoff/editor/contract';
import { count } from '../frame/format';
import type { PageProps } from '../frame/page';
import { Button } from '../frame/toolkit';

export function Header({ state, send }: PageProps<typeof distillPage>): VNode {
  const { name, before, after, budget, archive, applied, claude, plannedBy } = state;
  const scale = Math.max(after, budget);
  const needsClaude = plannedBy === 'rule' && after > Math.max(budget, state.least);
  return (
    <header class="stack">
      <div class="row wrap">
        <h1 class="grow verbatim">{name}</h1>
        {plannedBy !== 'rule' && (
          <Button secondary onClick={() => void send('reset', {})}>
            {t('Reset')}
          </Button>
        )}
        <Button
          secondary={!needsClaude}
          disabled={claude.isWorking}
          title={t(
            'Your Claude Code sorts it into rules, open, lessons, state and log. It has no tools, and stops at ${0}.',
            claude.capUsd,
          )}
          onClick={() => void send('askClaude', {})}
        >
          {claude.isWorking ? t('Claude is planning…') : t('Distill with Claude')}
        </Button>
        {state.canUndo && (
          <Button secondary onClick={() => void send('undo', {})}>
            {t('Undo')}
          </Button>
        )}
        <Button
          secondary={needsClaude}
          disabled={archive === null}
          onClick={() => void send('apply', {})}
        >
          {t('Apply')}
        </Button>
      </div>
      <div class={`gauge ${after > budget ? 'over' : ''}`} aria-hidden="true">
        <div class="filled" style={{ width: `${(100 * after) / scale}%` }} />
        <span class="limit" style={{ left: `${(100 * budget) / scale}%` }} />
      </div>
      <div class="row wrap">
        <strong role="status">
          {before !== after && `${count(before)} → `}
          {t('{0} of {1} characters', count(after), count(budget))}
        </strong>
        <span class="muted">{noteOn(state)}</span>
      </div>
      {after > budget && (
        <p class="banner warning" role="alert">
          {excessOf(state)}
        </p>
      )}
      {state.padding > 0 && (
        <p class="muted">
          {t(
            '{0} of these characters are spaces at line ends. Without them, more might stay.',
            count(state.padding),
          )}
        </p>
      )}
      {applied && (
        <div class="banner row wrap">
          <span class="grow">
            {t(
              'Distilled from {0} to {1} characters. The rest is in {2}.',
              count(applied.before),
              count(applied.after),
              applied.archive,
            )}
          </span>
          <Button secondary onClick={() => void send('openArchive', {})}>
            {t('Open Archive')}
          </Button>
        </div>
      )}
    </header>
  );
}

function excessOf({ after, budget, least, plannedBy, claude }: DistillState): string {
  if (least > budget) {
    return t(
      'What must stay comes to {0} characters, which is over the budget. Mark items as done, unpin blocks, or raise the budget.',
      count(least),
    );
  }
  const excess = count(after - budget);
  return plannedBy === 'rule'
    ? t(
        '{0} characters over the budget, and the rest is not known to be past. Claude can sort it, for at most ${1}. You see its plan before anything changes.',
        excess,
        claude.capUsd,
      )
    : t('{0} characters over the budget. Archive or shorten more, or apply it as it is.', excess);
}

function noteOn({ archive, plannedBy, claude, after, budget }: DistillState): string {
  if (archive === null)
    return after > budget ? '' : t('It is within its budget. Nothing needs to leave.');
  if (plannedBy === 'claude')
    return t("Claude's plan passed every check, and cost ${0}.", (claude.costUsd ?? 0).toFixed(2));
  return t('Nothing is lost: all that leaves goes to the archive, word for word.');
}
