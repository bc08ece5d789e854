import { t } from '@vscode/l10n';
import { messageOf } from '../../../base/errors';
import { shownPath } from '../../../base/paths';
import { watchPaths, type Watcher } from '../../../base/watch';
import type { Notice } from '../../../core/needs/notices';
import type { Office } from '../../../core/office/office';
import { changesIn, type Heading, type Step } from '../../changes';
import { keepDropped } from '../drops';
import { countCharacters } from '../size';
import { acceptDrop, undoDistillation, unseenDrop, type UndoRecord } from '../undo';
import { ownersOf, rewritesAmong, textOf } from './rewrites';

/** Shows the user a Write or Edit that dropped most of a handoff, with the way back. */
export class DropWatch {
  private watcher?: Watcher;

  constructor(private readonly office: Office) {
    changesIn(office).tracker.on('grown', (change, steps) => {
      this.examine(change, steps).catch((error: unknown) =>
        office.needs.tell({ desk: change.desk, title: messageOf(error) }),
      );
    });
    office.lifetime.onClose(() => this.watcher?.dispose());
    // The last office may have ended with one unanswered.
    this.review();
  }

  private async examine({ desk }: Heading, steps: readonly Step[]): Promise<void> {
    // Any other step may be a distillation that fell into the desk's work.
    const written = steps.filter(({ basis }) => basis === 'file-tool');
    for (const rewrite of rewritesAmong(this.office, written)) {
      if (await keepDropped(rewrite.file, rewrite, desk)) this.review();
    }
  }

  private review(): void {
    const { needs, lifetime } = this.office;
    if (lifetime.isClosing) return;
    const drops = [...ownersOf(this.office)].flatMap(([file, owner]) => {
      const drop = unseenDrop(file);
      return drop && drop.before !== textOf(file) ? { file, owner, drop } : [];
    });
    needs.notices('handoff-dropped').show(drops.map((one) => this.noticeOf(one)));
    // The user may take it back some other way.
    this.watcher?.dispose();
    const files = drops.map(({ file }) => file);
    this.watcher = files.length > 0 ? watchPaths(files, () => this.review()) : undefined;
  }

  private noticeOf({
    file,
    owner,
    drop,
  }: {
    file: string;
    owner: string;
    drop: UndoRecord;
  }): Notice {
    const { folder } = this.office;
    const then = (act: (file: string) => Promise<unknown>) => () =>
      act(file).then(() => this.review());
    const [before = '', after = ''] = [drop.before, drop.after].map((text) =>
      countCharacters(text).toLocaleString(),
    );
    return {
      key: `${file}\n${drop.before}`,
      desk: owner,
      isLasting: true,
      title: t(
        '{0} rewrote {1} and dropped most of it. Undo that?',
        drop.droppedBy ?? owner,
        shownPath(folder, file),
      ),
      facts: [
        { label: t('Characters'), text: `${before} → ${after}` },
        { label: t('What it dropped is in'), text: shownPath(folder, drop.archive) },
      ],
      tool: 'handoff',
      input: { file: shownPath(folder, file) },
      choices: [
        {
          id: 'undo',
          label: t('Undo'),
          approves: true,
          isOneOff: true,
          act: then(undoDistillation),
        },
        { id: 'keep', label: t('Keep'), approves: false, isOneOff: true, act: then(acceptDrop) },
      ],
    };
  }
}
