import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import type { Surroundings } from '../../src/features/queue/editor/contract';
import { lookOfTicket } from '../../src/features/queue/editor/look';
import { dayOf } from '../../src/base/day';
import { formatUsd } from '../../src/base/usd';
import {
  dueLabel,
  priorityLabel,
  progressLabel,
  proofLabel,
} from '../../src/features/queue/labels';
import { isLate } from '../../src/features/queue/standing';
import { isHeldForGood, theUser, type Row } from '../../src/features/queue/ticket';
import { Icon, StateIcon } from '../frame/icon';
import { RelativeTime } from '../frame/time';
import { useHasUnsaved, useIsHeld } from './hold';

type Desks = Surroundings['desks'];

interface Look {
  name: string;
  color?: string;
}

const priorityLooks = {
  urgent: { name: 'flame', color: 'problemsErrorIcon.foreground' },
  high: { name: 'arrow-up', color: 'problemsWarningIcon.foreground' },
  low: { name: 'arrow-down' },
};
const proofLooks = {
  verified: { name: 'verified-filled', color: 'testing.iconPassed' },
  pending: { name: 'watch' },
  unverified: { name: 'unverified' },
  undone: { name: 'discard' },
};

const lateLook = { name: 'warning', color: 'problemsErrorIcon.foreground' };

export function CardFace({ row, desks }: { row: Row; desks: Desks }): VNode {
  const { id, title, owner, priority, created, problem } = row;
  const isHeld = useIsHeld(row);
  const hasUnsaved = useHasUnsaved(row);
  return (
    <>
      <span class="title" title={title}>
        {title}
      </span>
      <GoalProgress row={row} />
      <Remarks row={row} />
      {(hasUnsaved || isHeldForGood(row)) && (
        <Remark look={{ name: 'edit' }} text={t('It has unsaved changes. Open it to save them.')} />
      )}
      {isHeld && !isHeldForGood(row) && (
        <Remark look={{ name: 'edit' }} text={t('Begins shortly. Open it to write more.')} />
      )}
      <span class="row wrap foot muted">
        {problem === undefined && <Owner name={owner} desks={desks} />}
        {priority !== 'normal' && (
          <Icon {...priorityLooks[priority]} label={priorityLabel(priority)} />
        )}
      </span>
      <span class="row foot muted">
        <span class="ellipsis">{id}</span>
        {created !== undefined && <RelativeTime at={created} />}
      </span>
    </>
  );
}

/** How far a goal has come, and what it has cost. Nothing for another ticket. */
export function GoalProgress({ row: { progress, costUsd } }: { row: Row }): VNode | null {
  if (!progress) return null;
  const share = progress.done / Math.max(progress.total, 1);
  return (
    <span class="progress">
      <span class="bar" style={{ '--share': share }} />
      <span class="row wrap muted">
        <span class="grow">{progressLabel(progress)}</span>
        {costUsd !== undefined && <span title={t('Estimated spend')}>{formatUsd(costUsd)}</span>}
      </span>
    </span>
  );
}

/** What holds a ticket up, or what stands behind its being done. */
export function Remarks({ row }: { row: Row }): VNode {
  const { block, problem, parked, checkFailures, question } = row;
  const proof = row.undone ? 'undone' : row.proof;
  const today = dayOf(Date.now());
  const due = dueLabel(row, today);
  const { icon, color } = lookOfTicket(row);
  const remark = (look: Look, text: string): VNode => <Remark look={look} text={text} />;
  const waitedFor = block?.on.map(nameLabel).join(', ');
  return (
    <>
      {problem !== undefined && remark({ name: icon, color }, problem)}
      {block && remark({ name: icon, color }, block.why)}
      {question !== undefined &&
        remark({ name: 'question', color: 'problemsWarningIcon.foreground' }, question)}
      {row.isElsewhere && remark({ name: 'device-desktop' }, t('on another computer'))}
      {waitedFor && remark({ name: 'account' }, t('waiting on {0}', waitedFor))}
      {!block &&
        checkFailures &&
        remark({ name: 'warning' }, t('failed checks: {0}', checkFailures))}
      {proof && remark(proofLooks[proof], proofLabel(proof))}
      {due && remark(isLate(row, today) || row.unclearDue ? lateLook : { name: 'calendar' }, due)}
      {parked && remark({ name: 'archive' }, t('set aside'))}
    </>
  );
}

function Remark({ look, text }: { look: Look; text: string }): VNode {
  return (
    <span class="remark">
      <Icon {...look} />
      <span>{text}</span>
    </span>
  );
}

export function Owner({ name, desks }: { name: string | null; desks: Desks }): VNode {
  const desk = desks.find((known) => known.name === name);
  return (
    <span class="row tight owner">
      {desk && <StateIcon state={desk.state} />}
      {!desk && name !== null && (
        <Icon name="account" label={name === theUser ? undefined : t('not a desk')} />
      )}
      <span class="ellipsis">{nameLabel(name)}</span>
    </span>
  );
}

export function nameLabel(name: string | null): string {
  if (!name) return t('No owner');
  return name === theUser ? t('you') : name;
}
