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
  'shelve',
  'team',
  'connect',
  'leave-sandbox',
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
  /**
   * `write` and `remove` take one file, and `make` a folder that may be there already. `move` and
   * `delete` take all that lies below the path; `edit` and `discard` take some of it.
   */
  how: 'write' | 'remove' | 'make' | 'move' | 'delete' | 'edit' | 'discard';
  rule: string;
  /** Whether the path only stands in for one with a computed part. */
  isGuess?: boolean;
  /** Whether the path is each of the files that the invocation's listing holds. */
  isListed?: boolean;
  /** Whether it is one of many that empty a folder, about which the user is then asked once. */
  empties?: boolean;
  /** What it writes below the path, where that is a folder. */
  reach?: Reach;
}

/** The files below a folder that a copy or a search leads to. Paths are relative to that folder. */
export interface Reach {
  /** The folder whose files tell which they are: a copy's source, or the folder that is searched. */
  model: string;
  takes(relative: string): boolean;
}

/** A part of a command line whose pushes need no second question once the call is approved. */
export interface Pusher {
  /** Where its simple command begins. Without this, it is the whole command line. */
  at?: number;
  /** Only git itself may bypass the block: another program may hide a push that nobody saw. */
  may: 'bypass' | 'push' | 'force-push';
}

/** A git command that takes uncommitted work out of the files, whoever's it is. */
export interface Shelving {
  rule: string;
  /** `undefined` if the repository is only known when it runs. */
  cwd: string | undefined;
  takes: 'tracked' | 'untracked' | 'ignored';
  /** With none, it takes from the whole repository. */
  pathspecs: string[];
}

/** What a tool call would do, as far as its input shows. */
export interface Effects {
  actions: Action[];
  touches: Touch[];
  pushers: Pusher[];
  shelvings: Shelving[];
  /** Other paths that it names, and may read. */
  mentions: string[];
  /** Whether it would act as the user towards Desks. */
  impersonates: boolean;
  /** Whether it does nothing of note besides its actions and touches. */
  isPlain: boolean;
}

export function effects(some: Partial<Effects> = {}): Effects {
  const lists = { actions: [], touches: [], pushers: [], shelvings: [], mentions: [] };
  return { ...lists, impersonates: false, isPlain: false, ...some };
}

export function combined(all: readonly Effects[]): Effects {
  return {
    actions: all.flatMap(({ actions }) => actions),
    touches: all.flatMap(({ touches }) => touches),
    pushers: all.flatMap(({ pushers }) => pushers),
    shelvings: all.flatMap(({ shelvings }) => shelvings),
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
    shelve: t("Take away others' uncommitted work"),
    team: t("Change the team's setup"),
    connect: t('Connect to a host'),
    'leave-sandbox': t('Run outside the sandbox'),
    plan: t('Approve a plan'),
    custom: t("The team's own rule"),
  };
  return labels[kind];
}

/** What an action of this kind does and whether it can be undone, for someone who reads no commands. */
export function kindMeaning(kind: Kind): string {
  const meanings: Record<Kind, string> = {
    push: t(
      'Sends saved work to the shared repository, where others get it. A later change can correct it, but it stays in the history.',
    ),
    'force-push': t(
      "Overwrites or removes work in the shared repository, other people's too. What is lost may not come back.",
    ),
    publish: t(
      'Puts something out for customers or the public. You may be able to take it down, but not from those who already have it.',
    ),
    deploy: t(
      'Changes a live site, app or server at once. Going back takes another change, and lost data does not return.',
    ),
    send: t(
      'Sends a message, a file or a change to a person or service outside this computer. It cannot be called back.',
    ),
    payment: t(
      'Can move real money, as a charge, an order or a refund does. You may not get it back.',
    ),
    schedule: t(
      'Sets something to happen later, without asking you again. You can remove it, but not undo what it has done by then.',
    ),
    delete: t(
      'Erases or overwrites files or data, with no trash to take them from. Only a backup brings them back.',
    ),
    shelve: t(
      'Takes edits that you or other desks have not committed out of the files. Work that is under way would go on without them.',
    ),
    team: t(
      'Changes what desks are told or allowed to do. You can change it back, but it holds until you do.',
    ),
    connect: t(
      'Lets commands of this desk reach this host. A yes covers sending to it as well as reading from it, and what is sent cannot be called back.',
    ),
    'leave-sandbox': t(
      'Runs this command, and any script that it calls, with all your files and the network in reach. Only what it changes in this folder can be undone.',
    ),
    plan: t(
      'Lets the desk carry out this plan. Some of its steps may not ask you again, and may be final.',
    ),
    custom: t(
      'Runs something that your team has marked as needing approval. Desks cannot tell whether it can be undone.',
    ),
  };
  return meanings[kind];
}
