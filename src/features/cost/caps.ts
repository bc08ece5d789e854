import { t } from '@vscode/l10n';
import { formatUsd, roundUsd } from '../../base/usd';
import type { Charge } from '../../core/spend/charge';
import { totalOf } from '../../core/spend/sums';

export const defaultTeamDailyUsd = 25;
const warningShare = 0.8;

/** A ceiling on one day's spend, for one desk or, without `desk`, for the team. */
export interface Cap {
  desk?: string;
  usd: number;
  /** The built-in cap holds back only what is billed by use. One that the user set always holds. */
  isDefault: boolean;
}

export interface CapSources {
  teamDailyUsd: number | undefined;
  desks: readonly { name: string; dailyUsd: number | undefined }[];
  trusted: boolean;
  /** What the user has set for today alone. It stands in for the usual cap. */
  raises: readonly Cap[];
}

export function capsOf({ teamDailyUsd, desks, trusted, raises }: CapSources): Cap[] {
  // Until the folder is trusted, its files may lower the built-in cap but not lift it.
  const keepsDefault =
    teamDailyUsd === undefined || (!trusted && teamDailyUsd > defaultTeamDailyUsd);
  const usual: Cap[] = [
    ...(keepsDefault ? [{ usd: defaultTeamDailyUsd, isDefault: true }] : []),
    ...(teamDailyUsd === undefined ? [] : [{ usd: teamDailyUsd, isDefault: false }]),
    ...desks.flatMap(({ name, dailyUsd }) =>
      dailyUsd === undefined ? [] : [{ desk: name, usd: dailyUsd, isDefault: false }],
    ),
  ];
  return [...raises, ...usual.filter((cap) => !raises.some((raise) => raise.desk === cap.desk))];
}

export interface CapStatus extends Cap {
  spentUsd: number;
  /** near: at 80% or more. passed: at a cap that only warns. paused: at a cap that holds. */
  level: 'under' | 'near' | 'passed' | 'paused';
}

export function capStatusOf(cap: Cap, today: readonly Charge[]): CapStatus {
  const charges = today.filter(({ desk }) => cap.desk === undefined || desk === cap.desk);
  const heldUsd = totalOf(cap.isDefault ? charges.filter(({ metered }) => metered) : charges);
  // Once real money is spent, the notional part must not blur how much room is left.
  const spentUsd = heldUsd > 0 ? heldUsd : totalOf(charges);
  if (heldUsd >= cap.usd) return { ...cap, spentUsd: heldUsd, level: 'paused' };
  if (spentUsd >= cap.usd) return { ...cap, spentUsd, level: 'passed' };
  const isNear = spentUsd >= roundUsd(cap.usd * warningShare);
  return { ...cap, spentUsd, level: isNear ? 'near' : 'under' };
}

/** The cap that holds this desk back, if one does. */
export function pausingCap(statuses: readonly CapStatus[], desk: string): CapStatus | undefined {
  return statuses.find((cap) => cap.level === 'paused' && (cap.desk ?? desk) === desk);
}

/** What one click raises a cap to: as much room again as it gave, in whole dollars. */
export function raisedUsd({ usd, spentUsd }: CapStatus): number {
  return Math.floor(Math.max(usd, spentUsd) + Math.max(usd, 1));
}

export function describeCap({ usd, spentUsd, level }: CapStatus): string {
  const [spent, cap] = [formatUsd(spentUsd), formatUsd(usd)];
  switch (level) {
    case 'paused':
      return t('Paused at the daily cap of {1}, with about {0} spent.', spent, cap);
    case 'passed':
      return t(
        'About {0} today, past the default cap of {1}. Work goes on, since it is not billed by use.',
        spent,
        cap,
      );
    default:
      return t('About {0} spent of the daily cap of {1}.', spent, cap);
  }
}

/** The same, saying whose cap it is. */
export function headlineOf(status: CapStatus): string {
  return `${status.desk ?? t('Team')}: ${describeCap(status)}`;
}
