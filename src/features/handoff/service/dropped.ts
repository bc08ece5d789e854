import { setImmediate } from 'node:timers/promises';
import { t } from '@vscode/l10n';
import { messageOf } from '../../../base/errors';
import { shownPath } from '../../../base/paths';
import { editText } from '../../../base/text';
import type { ToolKind } from '../../../core/agent/tool-use';
import { isInTerminal } from '../../../core/desk/terminal';
import type { Need } from '../../../core/needs/need';
import type { Office } from '../../../core/office/office';
import { Deposit } from '../deposit';
import { ownFilesOf } from '../keeping';
import { readHandoff } from '../size';

/** Tools that change no file, or whose change is checked before it is made. */
const foreseeable: ToolKind[] = ['read', 'write', 'internal', 'desks'];

/** By each handoff and lessons file of the team, the desk that it belongs to. */
type Owners = Map<string, string>;

/**
 * Finds the prohibitions that a desk's commands took out of any desk's files. A change on disk does
 * not tell who made it, so the file is left alone and the user is asked.
 */
export class DroppedRules {
  /** By desk that may have run a program in its present work, the files whose rules are deposited. */
  private readonly exposed = new Map<string, Owners>();
  /** By file, the question that waits. */
  private readonly asked = new Map<string, { rules: string; withdraw: AbortController }>();
  /** Files whose question was put off. It comes back with their own desk's work, not with everyone's. */
  private readonly postponed = new Set<string>();
  private turn: Promise<unknown> = Promise.resolve();

  constructor(private readonly office: Office) {}

  watch(): void {
    const { guards, roster, lifetime } = this.office;
    guards.add('record', ({ kind }, { desk }) => {
      if (!foreseeable.includes(kind)) this.deposit(desk.name);
      return undefined;
    });
    roster.on('finished', ({ name }) => this.finish(name));
    // In a terminal a desk has no work that could finish.
    roster.on('change', () => {
      for (const live of [...this.exposed.keys()].map((name) => roster.desk(name))) {
        if (!live.work && !isInTerminal(live)) this.finish(live.name);
      }
    });
    lifetime.onClose(() => this.inTurn(() => undefined));
    // The last office may have ended in mid-work, or with the question open.
    this.check(this.owners(), []);
  }

  private owners(): Owners {
    const { folder, team } = this.office;
    return new Map(
      team.desks.flatMap((desk) => ownFilesOf(folder, desk).map((file) => [file, desk.name])),
    );
  }

  /** One desk's work must not end a deposit just as another's begins to count on it. */
  private inTurn<T>(step: () => T | Promise<T>): Promise<T> {
    const done = this.turn.then(step);
    this.turn = done.catch(() => undefined);
    return done;
  }

  /** The files are read before the call runs. Storing the copies takes longer, and need not delay it. */
  private deposit(desk: string): void {
    const owners = this.exposed.get(desk) ?? this.owners();
    this.exposed.set(desk, owners);
    const texts = [...owners.keys()].map((file) => ({ file, text: textOf(file) }));
    this.inTurn(async () => {
      for (const { file, text } of texts) {
        await setImmediate();
        await new Deposit(file).add(text);
      }
    }).catch((error: unknown) => this.report(desk, error));
  }

  private finish(desk: string): void {
    const [owners, suspects] = [this.exposed.get(desk), [...this.exposed.keys()]];
    this.exposed.delete(desk);
    if (!owners) return;
    for (const [file, owner] of owners) {
      if (owner === desk && this.postponed.delete(file)) this.asked.delete(file);
    }
    this.check(owners, suspects);
  }

  private check(owners: Owners, suspects: string[]): void {
    for (const [file, desk] of owners) {
      this.settle(desk, file, suspects).catch((error: unknown) => this.report(desk, error));
    }
  }

  private report(desk: string, error: unknown): void {
    this.office.needs.tell({ desk, title: messageOf(error) });
  }

  private async settle(desk: string, file: string, suspects: string[]): Promise<void> {
    const { needs, lifetime } = this.office;
    const deposit = new Deposit(file);
    const rules = await this.inTurn(() => {
      if (!deposit.exists) return undefined;
      // The last desk to finish ends the deposit.
      return this.exposed.size > 0 ? deposit.lostIn(textOf(file)) : deposit.settle(textOf(file));
    });
    if (rules === this.asked.get(file)?.rules) return;
    this.asked.get(file)?.withdraw.abort();
    this.asked.delete(file);
    this.postponed.delete(file);
    if (rules === undefined || lifetime.isClosing) return;

    const withdraw = new AbortController();
    this.asked.set(file, { rules, withdraw });
    const question = questionOn(shownPath(this.office.folder, file), rules, suspects);
    const { choice } = await needs.ask({ desk, ...question }, withdraw.signal);
    if (choice === 'withdrawn') return;
    if (choice === 'later') return void this.postponed.add(file);
    this.asked.delete(file);
    if (choice === 'restore') await editText(file, (text = '') => deposit.restored(text));
    else await deposit.release(rules, '');
    await this.settle(desk, file, suspects);
  }
}

function questionOn(
  file: string,
  rules: string,
  suspects: string[],
): Omit<Need, 'id' | 'at' | 'desk'> {
  return {
    kind: 'notice',
    title: t('Prohibitions or pinned blocks were removed. Put them back?'),
    action: rules.trimEnd(),
    facts: [
      { label: t('Removed from'), text: file },
      { label: t('Desks that ran commands at the time'), text: suspects.join(', ') },
      { label: t('Until you answer'), text: t('The desk is still told to obey them.') },
    ].filter(({ text }) => text),
    tool: 'handoff',
    input: { file },
    choices: [
      { id: 'restore', label: t('Put Back'), approves: true },
      { id: 'drop', label: t('Leave Out'), approves: true },
      // Dismissing a notice takes this one, and must not let a prohibition go.
      { id: 'later', label: t('Later'), approves: false },
    ],
  };
}

/** A file that cannot be read gives the desk none of its rules. */
function textOf(file: string): string {
  try {
    return readHandoff(file) ?? '';
  } catch {
    return '';
  }
}
