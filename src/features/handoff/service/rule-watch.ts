import { t } from '@vscode/l10n';
import { messageOf } from '../../../base/errors';
import { shownPath } from '../../../base/paths';
import { editText } from '../../../base/text';
import type { Need } from '../../../core/needs/need';
import type { Office } from '../../../core/office/office';
import { changesIn, type Heading, type Step } from '../../changes';
import { RemovedRules, type Removal } from '../removed-rules';
import { ownersOf, rewritesAmong, textOf } from './rewrites';

/**
 * Finds, in the changes, the prohibitions that a desk's commands took out of any desk's files. The
 * user may have wanted that, so the file is left alone and they are asked.
 */
export class RuleWatch {
  /** By file that may lack some of its rules, the desk that it belongs to. */
  private readonly damaged: Map<string, string>;
  /** By file, the question that waits, or that was put off until its own desk has worked again. */
  private readonly asked = new Map<string, { rules: string; withdraw?: AbortController }>();

  constructor(private readonly office: Office) {
    const { tracker } = changesIn(office);
    tracker.on('grown', (change, steps) => this.examine(change, steps));
    office.roster.on('finished', ({ name }) => {
      for (const [file, desk] of this.damaged) {
        if (desk === name && !this.asked.get(file)?.withdraw) this.asked.delete(file);
      }
      tracker.catchUp().then(() => this.askAboutAll(), console.error);
    });
    // The last office may have ended with a question open.
    this.damaged = ownersOf(office);
    this.askAboutAll();
  }

  private examine({ desk, work }: Heading, steps: readonly Step[]): void {
    // What a file tool would take away is put to the user before it runs.
    const suspect = steps.filter(({ basis }) => basis !== 'file-tool');
    try {
      const rewrites = rewritesAmong(this.office, suspect);
      if (rewrites.length === 0) return;
      for (const { file, owner, before, after } of rewrites) {
        if (new RemovedRules(file).add(before, after, desk)) this.damaged.set(file, owner);
      }
    } catch (error) {
      this.report(desk, error);
    }
    // Work that goes on may yet put them back.
    if (work === undefined || this.office.roster.desk(desk).work?.id !== work) this.askAboutAll();
  }

  private askAboutAll(): void {
    for (const [file, desk] of this.damaged) {
      this.ask(desk, file).catch((error: unknown) => this.report(desk, error));
    }
  }

  private async ask(desk: string, file: string): Promise<void> {
    const { needs, lifetime, folder } = this.office;
    const removed = new RemovedRules(file);
    const removal = removed.settle(textOf(file));
    if (!removal) this.damaged.delete(file);
    if (removal?.rules === this.asked.get(file)?.rules) return;
    this.asked.get(file)?.withdraw?.abort();
    this.asked.delete(file);
    if (!removal || lifetime.isClosing) return;

    const [{ rules }, withdraw] = [removal, new AbortController()];
    this.asked.set(file, { rules, withdraw });
    const question = questionOn(shownPath(folder, file), removal);
    const { choice } = await needs.ask({ desk, ...question }, withdraw.signal);
    if (withdraw.signal.aborted) return;
    if (choice === 'later') return void this.asked.set(file, { rules });
    this.asked.delete(file);
    if (choice === 'withdrawn') return;
    if (choice === 'restore') await editText(file, (text = '') => removed.restored(text));
    else removed.letGo();
    await this.ask(desk, file);
  }

  private report(desk: string, error: unknown): void {
    this.office.needs.tell({ desk, title: messageOf(error) });
  }
}

function questionOn(file: string, { rules, by }: Removal): Omit<Need, 'id' | 'at' | 'desk'> {
  return {
    kind: 'notice',
    title: t('Prohibitions or pinned blocks were removed. Put them back?'),
    action: rules.trimEnd(),
    facts: [
      { label: t('Removed from'), text: file },
      { label: t('Desks that ran commands at the time'), text: by.join(', ') },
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
