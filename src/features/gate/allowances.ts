import { t } from '@vscode/l10n';
import { kindLabel } from './action';
import type { Approvals } from './approvals';

/** One way in which the user has relaxed the gate, as it is listed and revoked. */
export interface Allowance {
  id: string;
  /** Empty for a hook or a command, which holds for every desk. */
  desk: string;
  /** A kind of action, `gatekeeper`, `command` or `hook`. */
  kind: string;
  label: string;
  destination: string;
}

const gatekeeperId = 'gatekeeper';

export function allowancesIn({ standing, gatekeeper, commands, hooks }: Approvals): Allowance[] {
  return [
    ...standing.map(({ id, desk, kind, destination }) => ({
      id,
      desk,
      kind,
      label: kindLabel(kind),
      destination,
    })),
    ...(gatekeeper ? [gatekeeper] : []).map(({ desk, kinds }) => ({
      id: gatekeeperId,
      desk,
      kind: 'gatekeeper',
      label: t('Approves by itself'),
      destination: kinds.map(kindLabel).join(', '),
    })),
    ...commands.map(({ id, command }) => ({
      id,
      desk: '',
      kind: 'command',
      label: t('Runs without asking'),
      destination: command,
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

export function withoutAllowance(
  { standing, gatekeeper, commands, hooks }: Approvals,
  id: string,
): Approvals {
  return {
    standing: standing.filter((approval) => approval.id !== id),
    gatekeeper: id === gatekeeperId ? undefined : gatekeeper,
    commands: commands.filter((command) => command.id !== id),
    hooks: hooks.filter((hook) => hook.id !== id),
  };
}
