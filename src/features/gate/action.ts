import path from 'node:path';
import { t } from '@vscode/l10n';
import type { Invocation } from '../../base/shell/read';
import { isKnown, quoted } from '../../base/shell/words';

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
  'tool',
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
  /** What it does there, where that could be worse another time. An approval covers only the same. */
  scope?: string;
  /** Whether the destination is the command itself, with the folder that it runs in. */
  isExact?: boolean;
  pushes?: PushSource;
}

/** Where a git push takes its commits from. */
export interface PushSource {
  repository: string;
  /** As `git log` takes them. None if the push only deletes, or they are not known. */
  revisions: string[];
  /** The remote as it was named, until that is looked up. Empty for the default one. */
  remote?: string;
}

/** Binds an approval to these very words in this folder, if they say all that the command is given. */
export function exactly(invocation: Invocation): Pick<Action, 'destination' | 'isExact'> {
  const { program, args, cwd, stdin, piped } = invocation;
  const destination = `${[program, ...args].map(quoted).join(' ')} (${path.resolve(cwd)})`;
  const isCertain = isKnown(cwd) && isKnown(destination) && (stdin ?? piped) === undefined;
  return isCertain ? { destination, isExact: true } : {};
}

/** What a tool call would do to one path. */
export interface FileEffect {
  /** Absolute, with links and `..` not yet resolved; `undefined` if only known when it runs. */
  path: string | undefined;
  /**
   * `write` and `remove` take one file, and `make` a folder that may be there already. `move` and
   * `delete` take all that lies below the path; `edit` and `discard` take some of it.
   */
  how: 'write' | 'remove' | 'make' | 'move' | 'delete' | 'edit' | 'discard';
  rule: string;
  /** Whether the path only stands in for one with a computed part. */
  isComputed?: boolean;
  /** Whether the path is each of the files that the invocation's listing holds. */
  isListed?: boolean;
  /** Below the path, it takes only the files whose names fit one of these patterns. */
  names?: string[];
}

export function removes(how: FileEffect['how']): boolean {
  return how === 'remove' || how === 'delete' || how === 'discard';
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
  fileEffects: FileEffect[];
  pushers: Pusher[];
  shelvings: Shelving[];
  /** Other paths that it names, and may read. */
  mentions: string[];
  /** Whether it would act as the user towards Desks. */
  impersonates: boolean;
  /** Whether it does nothing of note besides its actions and file effects. */
  isPlain: boolean;
}

export function effects(some: Partial<Effects> = {}): Effects {
  const lists = { actions: [], fileEffects: [], pushers: [], shelvings: [], mentions: [] };
  return { ...lists, impersonates: false, isPlain: false, ...some };
}

export function combined(all: readonly Effects[]): Effects {
  return {
    actions: all.flatMap(({ actions }) => actions),
    fileEffects: all.flatMap(({ fileEffects }) => fileEffects),
    pushers: all.flatMap(({ pushers }) => pushers),
    shelvings: all.flatMap(({ shelvings }) => shelvings),
    mentions: all.flatMap(({ mentions }) => mentions),
    impersonates: all.some(({ impersonates }) => impersonates),
    isPlain: all.every(({ isPlain }) => isPlain),
  };
}

/** Whether an approval of this action is of an MCP tool as such, and not of one recipient. */
export function isWholeTool({ kind, rule, destination }: Action): boolean {
  return kind === 'tool' && destination === rule;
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
    tool: t('Use a connected tool'),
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
    tool: t(
      'Runs a tool of a connected service, which does not say that the tool only reads. Desks cannot tell what it changes, or whether that can be undone.',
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
