import { t } from '@vscode/l10n';
import { shownPath } from '../../../base/paths';
import type { Verdict } from '../../../core/agent/host';
import type { ToolCall } from '../../../core/agent/tool-use';
import type { Work } from '../../../core/desk/work';
import type { Answer } from '../../../core/needs/need';
import { factsOf } from '../../../core/needs/permission';
import type { Office } from '../../../core/office/office';
import type { Desk } from '../../../core/team/team';
import { WorktreePaths } from '../../../core/team/worktree-paths';
import { hasKeyFileName } from '../key-files';
import { holds, teamSecrets } from '../listed';
import { namedByCommand, openedByTool } from './opened';

/** Asks the user before a desk opens a key file that it does not list. A yes lasts for that piece of work. */
export function guardKeyFiles(office: Office): void {
  const allowed = new WeakMap<Work, string[]>();
  const worktrees = new WorktreePaths(office.folder);

  office.guards.add('gate', async (call, { desk, work }): Promise<Verdict | undefined> => {
    const isFileTool = call.kind === 'read' || call.kind === 'write';
    if (!isFileTool && (call.kind !== 'command' || call.isSandboxed)) return undefined;

    const secrets = teamSecrets(office.team).filter(({ paths }) => paths.length > 0);
    if (!isFileTool && secrets.length === 0) return undefined;
    const listersOf = (file: string): string[] => {
      const original = worktrees.originalOf(file);
      return secrets
        .filter(({ paths }) => paths.some((place) => holds(place, original)))
        .map((secret) => secret.desk.name);
    };
    const earlier = (work && allowed.get(work)) ?? [];
    const isGuarded = (file: string, named = file): boolean => {
      const listers = listersOf(file);
      if (listers.includes(desk.name) || earlier.includes(file)) return false;
      return listers.length > 0 || (isFileTool && [file, named].some(hasKeyFileName));
    };
    const files = isFileTool
      ? await openedByTool(call, isGuarded)
      : namedByCommand(call).filter((file) => isGuarded(file));
    if (files.length === 0) return undefined;

    const answer = await ask(office, desk, call, files, files.flatMap(listersOf));
    if (!answer.approves) return { decision: 'deny', reason: refusal(answer) };
    if (work) allowed.set(work, [...(allowed.get(work) ?? []), ...files]);
    // Reading is all that was asked about. A write or a command still needs its own permission.
    return call.kind === 'read' ? { decision: 'allow', isApproved: true } : undefined;
  });
}

function ask(
  { needs, folder }: Office,
  desk: Desk,
  call: ToolCall,
  files: string[],
  listers: string[],
): Promise<Answer> {
  const { tool, input, command, signal } = call;
  const shown = files.map((file) => shownPath(folder, file)).join('\n');
  const facts = [
    {
      label: t('If you approve'),
      text: t('The desk and the model see the keys in it, for this piece of work.'),
    },
    ...(listers.length > 0
      ? [{ label: t('Listed by'), text: [...new Set(listers)].join(', ') }]
      : []),
    {
      label: t('To stop asking'),
      text: t('Add the file to "desk.secrets" in the definition of {0}.', desk.name),
    },
    ...factsOf(call),
  ];
  const choices = [
    { id: 'allow', label: t('Allow'), approves: true, isOneOff: true },
    { id: 'deny', label: t('Deny'), approves: false, isOneOff: true },
  ];
  const words = { title: t('Open a file that holds keys'), action: command ?? shown, facts };
  return needs.ask({ desk: desk.name, kind: 'permission', ...words, tool, input, choices }, signal);
}

function refusal({ reason }: Answer): string {
  const said =
    'This would open a file that holds keys, and the user did not allow it. Do not read it another way.';
  return reason ? `${said} Their reason: ${reason}` : said;
}
