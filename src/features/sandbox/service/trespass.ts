import path from 'node:path';
import { t } from '@vscode/l10n';
import type { Office } from '../../../core/office/office';
import { changesIn, filesOf, isContested } from '../../changes';
import { ownershipOf } from '../paths';

const maxListed = 20;

/** Tells of writes to another desk's files that no sandbox could stop, as under a pattern like `*.csv`. */
export function reportTrespass(office: Office): void {
  changesIn(office).on('ended', ({ id, desk, files, undoes }) => {
    if (undoes) return;
    const ownership = ownershipOf(office.team);
    const steps = changesIn(office).tracker.journal.stepsOf(id);
    const contested = new Set(filesOf(steps.filter(isContested)).map((file) => file.path));
    const wronged = files.flatMap((file) => {
      const owners = ownership.ownersOf(path.resolve(office.folder, file.path));
      const isOthers = owners.length > 0 && !owners.includes(desk);
      return isOthers && !contested.has(file.path) && !file.undone
        ? `${file.path} (${owners.join(', ')})`
        : [];
    });
    if (wronged.length === 0) return;
    office.needs.notices('trespass').tell({
      key: id,
      desk,
      title: t(
        'A command of {0} changed files of another desk. You can undo the change {1}.',
        desk,
        id,
      ),
      action: wronged.slice(0, maxListed).join('\n'),
    });
  });
}
