import { t } from '@vscode/l10n';
import { isLent } from '../../../desk/loan';
import type { Need } from '../../../desk/need';
import { messageOf } from '../../../files/errors';
import { shownPath } from '../../../files/paths';
import { editText } from '../../../files/text';
import { Deposit } from '../../../handoff/deposit';
import { ownFilesOf } from '../../../handoff/keeping';
import { readHandoff } from '../../../handoff/size';
import type { Desk } from '../../../team/team';
import type { Office } from '../../office';

/** Tools that change no file, or whose change is checked before it is made. */
const isForeseeable = /^(?:Read|Glob|Grep|ToolSearch|Write|Edit|mcp__desks__\w+)$/;

/**
 * Finds the prohibitions that a desk's commands took out of its own files. A change on disk does
 * not tell who made it, so the file is left alone and the user is asked.
 */
export class DroppedRules {
  /** By desk that may have run a program in its present work, the files whose rules are deposited. */
  private readonly exposed = new Map<string, Set<string>>();
  /** By file, the question that waits. */
  private readonly asked = new Map<string, { rules: string; withdraw: AbortController }>();

  constructor(private readonly office: Office) {}

  watch(): void {
    const { launcher, roster, team, folder } = this.office;
    launcher.guard(async ({ tool }, { desk }) => {
      if (!isForeseeable.test(tool)) await this.deposit(desk);
      return undefined;
    });
    roster.on('finished', ({ name }) => this.finish(name));
    // In a terminal a desk has no work that could finish.
    roster.on('change', () => {
      for (const live of [...this.exposed.keys()].map((name) => roster.desk(name))) {
        if (!live.work && !isLent(live)) this.finish(live.name);
      }
    });
    // The last office may have ended in mid-work, or with the question open.
    for (const desk of team.desks) void this.check(desk.name, () => ownFilesOf(folder, desk));
  }

  private async deposit(desk: Desk): Promise<void> {
    const files = this.exposed.get(desk.name) ?? new Set<string>();
    this.exposed.set(desk.name, files);
    for (const file of ownFilesOf(this.office.folder, desk)) {
      files.add(file);
      await new Deposit(file).add(textOf(file));
    }
  }

  private finish(desk: string): void {
    const files = [...(this.exposed.get(desk) ?? [])];
    this.exposed.delete(desk);
    void this.check(desk, () => files);
  }

  private async check(desk: string, files: () => string[]): Promise<void> {
    try {
      await Promise.all(files().map((file) => this.settle(desk, file)));
    } catch (error) {
      this.office.needs.tell({ desk, title: messageOf(error) });
    }
  }

  private async settle(desk: string, file: string): Promise<void> {
    const { needs, lifetime } = this.office;
    const deposit = new Deposit(file);
    // Two desks may share a handoff, and the last to finish settles it.
    if (!deposit.exists || [...this.exposed.values()].some((files) => files.has(file))) return;
    const rules = await deposit.settle(textOf(file));
    if (rules === this.asked.get(file)?.rules) return;
    this.asked.get(file)?.withdraw.abort();
    this.asked.delete(file);
    if (rules === undefined || lifetime.isClosing) return;

    const withdraw = new AbortController();
    this.asked.set(file, { rules, withdraw });
    const { choice } = await needs.ask(this.question(desk, file, rules), withdraw.signal);
    if (choice === 'withdrawn') return;
    this.asked.delete(file);
    if (choice === 'later') return;
    if (choice === 'restore') await editText(file, (text = '') => deposit.restored(text));
    else await deposit.release(rules, '');
    await this.settle(desk, file);
  }

  private question(desk: string, file: string, rules: string): Omit<Need, 'id' | 'at'> {
    const shown = shownPath(this.office.folder, file);
    return {
      desk,
      kind: 'notice',
      title: t(
        'Prohibitions or pinned blocks were removed from {0} while the desk was working. Put them back?',
        shown,
      ),
      action: rules.trimEnd(),
      facts: [{ label: t('Until you answer'), text: t('The desk is still told to obey them.') }],
      tool: 'handoff',
      input: { file: shown },
      choices: [
        { id: 'restore', label: t('Put Back'), approves: true },
        { id: 'drop', label: t('Leave Out'), approves: true },
        // Dismissing a notice takes this one, and must not let a prohibition go.
        { id: 'later', label: t('Later'), approves: false },
      ],
    };
  }
}

/** A file that cannot be read gives the desk none of its rules. */
function textOf(file: string): string {
  try {
    return readHandoff(file) ?? '';
  } catch {
    return '';
  }
}
