import { env, l10n } from 'vscode';
import type { DeskStatus } from '../../core/desk/status';
import { dayOf } from '../../base/day';
import { officeTopic } from '../../core/desk/operations';
import type { Desk } from '../../core/team/team';
import { lookOf } from '../desk-look';
import type { Folder } from '../folder';
import type { DeskNote, Row, TreePart } from './row';

/** The top-level rows of one folder. With no agent files there are none, for the welcome view. */
export function rowsOf(folder: Folder, parts: readonly TreePart[]): Row[] {
  if (folder.team.files.length === 0) return [];
  return [
    ...parts.flatMap((part) => part.above?.(folder) ?? []),
    teamRow(folder, parts),
    ...parts.flatMap((part) => part.sections?.(folder) ?? []),
  ];
}

function teamRow(folder: Folder, parts: readonly TreePart[]): Row {
  const rowOf = (desk: Desk, nested: readonly Row[] = []): Row =>
    deskRow(folder, desk, parts, nested);
  const started = folder.office.latest(officeTopic)?.started;
  return {
    id: 'team',
    label: l10n.t('Team'),
    icon: 'organization',
    description: started ? l10n.t('started') : undefined,
    tags: ['team', started ? 'started' : 'stopped'],
    expanded: true,
    children:
      parts.map((part) => part.arrange?.(folder, rowOf)).findLast(Boolean) ??
      folder.team.desks.map((desk) => rowOf(desk)),
  };
}

function deskRow(
  folder: Folder,
  desk: Desk,
  parts: readonly TreePart[],
  nested: readonly Row[],
): Row {
  const status = folder.statusOf(desk.name);
  const { icon, color } = lookOf(status.state);
  const activity = describeStatus(status);
  const own: DeskNote = {
    description: activity,
    tooltip: `${desk.name}: ${activity}\n${desk.description.slice(0, 400)}`,
    tags: ['desk', status.state, status.process ? 'awake' : 'no-process'],
  };
  return {
    id: `desk:${desk.name}`,
    desk: desk.name,
    label: desk.name,
    icon,
    color,
    ...joined([own, ...parts.map((part) => part.deskNote?.(folder, desk))]),
    expanded: nested.length > 0,
    children: [...parts.flatMap((part) => part.underDesk?.(folder, desk) ?? []), ...nested],
  };
}

/** Such as "asking · sourcing · 2 queued". */
export function describeStatus({ state, detail, until, queued }: DeskStatus): string {
  return [
    lookOf(state).label,
    until ? l10n.t('until {0}', timeOf(until)) : detail,
    queued > 0 && l10n.t('{0} queued', queued),
  ]
    .filter(Boolean)
    .join(' · ');
}

/** With its date unless that is today's, since a weekly limit ends days from now. */
function timeOf(at: number): string {
  const dateStyle = dayOf(at) === dayOf(Date.now()) ? undefined : 'medium';
  return new Date(at).toLocaleString(env.language, { dateStyle, timeStyle: 'short' });
}

function joined(notes: readonly (DeskNote | undefined)[]): DeskNote {
  return {
    click: notes.find((note) => note?.click)?.click,
    description: notes.flatMap((note) => note?.description || []).join(' · '),
    tooltip: notes.flatMap((note) => note?.tooltip || []).join('\n'),
    tags: notes.flatMap((note) => note?.tags ?? []),
  };
}
