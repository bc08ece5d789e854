import { t } from '@vscode/l10n';

export const kinds = [
  'push',
  'force-push',
  'publish',
  'deploy',
  'send',
  'payment',
  'schedule',
  'delete',
  'team',
  'plan',
  'custom',
] as const;

export type Kind = (typeof kinds)[number];

/** One irreversible thing that a tool call would do. */
export interface Action {
  kind: Kind;
  /** What was recognised, such as `git push`, or the name of the team's own rule. */
  rule: string;
  /** Where it goes. Where that cannot be known, it cannot be allowed from now on. */
  destination?: string;
  /** For a push whose destination is still a remote's name: the repository that defines it. */
  repository?: string;
}

/** A path that a tool call would change. */
export interface Touch {
  /** Absolute, with links and `..` not yet resolved; `undefined` if only known when it runs. */
  path: string | undefined;
  /** `move` and `delete` take all that lies below the path; `discard` takes some of it. */
  how: 'write' | 'move' | 'delete' | 'discard';
  rule: string;
}

/** What a tool call would do, as far as its input shows. */
export interface Effects {
  actions: Action[];
  touches: Touch[];
  /** Other paths that it names, and may read. */
  mentions: string[];
  /** Whether it would act as the user towards Desks. */
  impersonates: boolean;
  /** Whether it does nothing of note besides its actions and touches. */
  isPlain: boolean;
}

export function effects(some: Partial<Effects> = {}): Effects {
  return { actions: [], touches: [], mentions: [], impersonates: false, isPlain: false, ...some };
}

export function combined(all: readonly Effects[]): Effects {
  return {
    actions: all.flatMap(({ actions }) => actions),
    touches: all.flatMap(({ touches }) => touches),
    mentions: all.flatMap(({ mentions }) => mentions),
    impersonates: all.some(({ impersonates }) => impersonates),
    isPlain: all.every(({ isPlain }) => isPlain),
  };
}

export function isPush({ kind }: Pick<Action, 'kind'>): boolean {
  return kind === 'push' || kind === 'force-push';
}

export function kindLabel(kind: Kind): string {
  const labels: Record<Kind, string> = {
    push: t('Push'),
    'force-push': t('Force-push'),
    publish: t('Publish or release'),
    deploy: t('Deploy'),
    send: t('Upload, mail or post'),
    payment: t('Payment'),
    schedule: t('Register a schedule'),
    delete: t('Delete or discard'),
    team: t("Change the team's setup"),
    plan: t('Approve a plan'),
    custom: t("The team's own rule"),
  };
  return labels[kind];
}
