import { t } from '@vscode/l10n';
import { kindLabel } from './action';
import type { Approvals } from './approvals';

/** One way in which the user has relaxed the gate, as it is listed and revoked. */
export interface Allowance {
  id: string;
  /** Empty for a hook, which runs for every desk. */
  desk: string;
  /** A kind of action, `gatekeeper` or `hook`. */
  kind: string;
  label: string;
  destination: string;
}

const gatekeeperId = 'gatekeeper';

export function allowancesIn({ standing, gatekeeper, hooks }: Approvals): Allowance[] {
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
  { standing, gatekeeper, hooks }: Approvals,
  id: string,
): Approvals {
  return {
    standing: standing.filter((approval) => approval.id !== id),
    gatekeeper: id === gatekeeperId ? undefined : gatekeeper,
    hooks: hooks.filter((hook) => hook.id !== id),
  };
}
