import { t } from '@vscode/l10n';
import { kindLabel } from './action';
import type { Approvals } from './approvals';

/** One way in which the user has relaxed the gate, as it is listed and revoked. */
export interface Allowance {
  id: string;
  /** Empty where it holds for every desk. */
  desk: string;
  /** A kind of action, `gatekeeper`, `command`, `prefix`, `tool`, `never` or `hook`. */
  kind: string;
  label: string;
  destination: string;
}

const gatekeeperId = 'gatekeeper';

export function allowancesIn(approvals: Approvals): Allowance[] {
  const { standing, gatekeeper, commands, prefixes, tools, refusedTools, hooks } = approvals;
  const unasked = (id: string, kind: string, destination: string): Allowance => ({
    id,
    desk: '',
    kind,
    label: t('Runs without asking'),
    destination,
  });
  return [
    ...standing.map(({ id, desk, kind, destination, scope }) => ({
      id,
      desk,
      kind,
      label: scope === undefined ? kindLabel(kind) : `${kindLabel(kind)} (${scope})`,
      destination,
    })),
    ...(gatekeeper ? [gatekeeper] : []).map(({ desk, kinds }) => ({
      id: gatekeeperId,
      desk,
      kind: 'gatekeeper',
      label: t('Approves by itself'),
      destination: kinds.map(kindLabel).join(', '),
    })),
    ...commands.map(({ id, command }) => unasked(id, 'command', command)),
    ...prefixes.map(({ id, words }) => unasked(id, 'prefix', `${words.join(' ')} …`)),
    ...tools.map(({ id, tool }) => unasked(id, 'tool', tool)),
    ...refusedTools.map(({ id, tool }) => ({
      id,
      desk: '',
      kind: 'never',
      label: t('Never allowed'),
      destination: tool,
    })),
    ...hooks.map(({ id, command, choice }) => ({
      id,
      desk: '',
      kind: 'hook',
      label: {
        allow: t('Hook may push'),
        replace: t('Hook replaced by handoff sync'),
        stop: t('Hook may not push'),
      }[choice],
      destination: command,
    })),
  ];
}

export function withoutAllowance(approvals: Approvals, id: string): Approvals {
  const isKept = (entry: { id: string }): boolean => entry.id !== id;
  return {
    standing: approvals.standing.filter(isKept),
    gatekeeper: id === gatekeeperId ? undefined : approvals.gatekeeper,
    commands: approvals.commands.filter(isKept),
    prefixes: approvals.prefixes.filter(isKept),
    tools: approvals.tools.filter(isKept),
    refusedTools: approvals.refusedTools.filter(isKept),
    hooks: approvals.hooks.filter(isKept),
  };
}
