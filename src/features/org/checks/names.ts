import { existsSync } from 'node:fs';
import path from 'node:path';
import { t } from '@vscode/l10n';
import { shownPath } from '../../../base/paths';
import { withoutBom } from '../../../base/text';
import { agentFolderOf } from '../../../core/team/discovery';
import { findDesk } from '../../../core/team/names';
import type { AgentFile, Team } from '../../../core/team/team';
import { valueSpan } from './fields';
import { finding, type Finding, type Fix, type Source } from './finding';

export function sourceOf({ file, text }: AgentFile): Source {
  return { file, text: withoutBom(text) };
}

/** Files that lose their name to another. Of two in one folder, both are marked. */
export function nameClashes(team: Team): Finding[] {
  const unmarked = new Map(team.files.map((file) => [file.file, file]));
  const atName = (rule: Finding['rule'], file: AgentFile, message: string): Finding => {
    const source = sourceOf(file);
    return finding(rule, source, valueSpan(source.text, 'name'), message);
  };
  return team.files.flatMap((file) => {
    if (!('winner' in file)) return [];
    const { name } = file.definition;
    const winnerPath = shownPath(team.folder, file.winner);
    if (file.status === 'shadowed') {
      const message = t('Not in force here: the nearer {0} also defines "{1}".', winnerPath, name);
      return [atName('shadowed', file, message)];
    }
    const lost = t('{0} is also named "{1}", and is used instead of this file.', winnerPath, name);
    const won = t(
      '{0} is also named "{1}". This file is used. Rename one, or move it out of the folder.',
      shownPath(team.folder, file.file),
      name,
    );
    const winner = unmarked.get(file.winner);
    unmarked.delete(file.winner);
    const onWinner = winner ? [atName('duplicate-name', winner, won)] : [];
    return [atName('duplicate-name', file, lost), ...onWinner];
  });
}

/** `beyond` are the definitions above the git repository that the team's folder is in. */
export function notInherited(team: Team, beyond: AgentFile[]): Finding[] {
  return beyond.flatMap((file) => {
    if (file.status !== 'loaded' || findDesk(team, file.definition.name)) return [];
    const source = sourceOf(file);
    const above = path.dirname(path.dirname(file.folder.path));
    const message = t(
      'Claude Code does not inherit "{0}" in {1}, because it stops at a git repository. Open {2} and list "{3}" under "projects" in .claude/desks.json, or copy the file.',
      file.definition.name,
      path.basename(team.folder),
      above,
      shownPath(above, team.folder),
    );
    const copy = path.join(agentFolderOf(team.folder), path.basename(file.file));
    const title = t('Copy it into {0}', path.basename(team.folder));
    const fix = (): Fix | undefined =>
      existsSync(copy) ? undefined : { title, file: copy, text: source.text };
    return [finding('not-inherited', source, valueSpan(source.text, 'name'), message, { fix })];
  });
}
