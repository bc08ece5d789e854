import { t } from '@vscode/l10n';
import { findNodeAtLocation, parseTree, type Node } from 'jsonc-parser';
import type { Desk, Team } from '../../../core/team/team';
import { longestLine, orgChart } from '../chart';
import { finding, replacing, type Finding, type Fix, type Source, type Span } from './finding';
import { reportsToSpan } from './org';
import { bypassMessage } from './tools';

const depthVariable = 'CLAUDE_CODE_MAX_SUBAGENT_SPAWN_DEPTH';
const defaultDepth = 3;

/** One of Claude Code's settings files. */
export interface Settings extends Source {
  /** The folder whose Claude Code reads it. */
  cwd: string;
}

export function settingsFindings(
  settings: Settings,
  pushes: (command: string, cwd: string) => boolean,
): Finding[] {
  const mode = nodeAt(settings, 'permissions', 'defaultMode');
  const bypass =
    mode?.value === 'bypassPermissions'
      ? [finding('bypass-permissions', settings, spanOf(mode), bypassMessage())]
      : [];
  const killed = (nodeAt(settings, 'hooks', 'SessionEnd')?.children ?? [])
    .flatMap((matcher) => findNodeAtLocation(matcher, ['hooks'])?.children ?? [])
    .filter((hook) => !findNodeAtLocation(hook, ['timeout']))
    .flatMap((hook) => findNodeAtLocation(hook, ['command']) ?? [])
    .filter(({ value }) => typeof value === 'string' && pushes(value, settings.cwd))
    .map((command) => {
      const message = t(
        'Claude Code kills a SessionEnd hook after 1.5 seconds, so this push will be cut off. Give the hook a "timeout".',
      );
      const [, end] = spanOf(command);
      const fix = (): Fix =>
        replacing(settings, [end, end], ', "timeout": 60', t('Allow it 60 seconds'));
      return finding('session-end-hook', settings, spanOf(command), message, { fix });
    });
  return [...bypass, ...killed];
}

/** `settings` are those of the team's folder, the one that prevails first. */
export function nestingLimit(
  team: Team,
  settings: Settings[],
  sourceOf: (desk: Desk) => Source,
): Finding[] {
  if (!team.desks.some(({ desk }) => desk.reportsTo)) return [];
  const [set] = settings.flatMap((source) => {
    const node = nodeAt(source, 'env', depthVariable);
    return node && /^\d+$/.test(String(node.value)) ? [{ source, node }] : [];
  });
  const limit = set ? Number(set.node.value) : defaultDepth;
  const line = longestLine(orgChart(team));
  const depth = line.length - 1;
  const deepest = line.at(-1);
  if (!deepest || depth <= limit || !line.some(({ desk }) => desk.reportsTo)) return [];

  const message = t(
    'The org is {0} levels deep ({1}), but {2} lets subagents nest only {3} deep in plain Claude Code.',
    depth,
    line
      .slice(0, 10)
      .map(({ name }) => name)
      .join(' → '),
    depthVariable,
    limit,
  );
  if (!set) {
    const source = sourceOf(deepest);
    return [
      finding('org', source, reportsToSpan(deepest, source), message, { severity: 'warning' }),
    ];
  }
  const span = spanOf(set.node);
  const fix = (): Fix => replacing(set.source, span, `"${depth}"`, t('Raise it to {0}', depth));
  return [finding('org', set.source, span, message, { severity: 'warning', fix })];
}

/** Where a JSON file has a value. A slip elsewhere in the file does not hide it. */
export function nodeAt({ text }: Source, ...path: (string | number)[]): Node | undefined {
  const tree = parseTree(text);
  return tree && findNodeAtLocation(tree, path);
}

export function spanOf({ offset, length }: Node): Span {
  return [offset, offset + length];
}
