import { env, l10n, version as editorVersion, workspace } from 'vscode';
import { windowCredential } from '../../../editor/environment';
import type { VersionFinding } from '../../../agents/claude/diagnosis';
import type { Install } from '../../../agents/claude/installs';
import { describeCredential, type Credential } from '../../../core/agent/credential';
import { officeTopic } from '../../../core/desk/operations';
import type { Folder } from '../../../editor/folder';
import { severityLooks, worstFirst } from '../../../editor/severity';
import type { Row } from '../../../editor/tree/row';
import type { Diagnosis } from '../operations';

export function sourceLabel(source: Install['source']): string {
  return {
    setting: l10n.t('your setting'),
    extension: l10n.t('the Claude Code extension'),
    path: 'PATH',
  }[source];
}

/** The top of the tree. `diagnosis` is `undefined` until the installs have been looked at. */
export function versionsRow(folder: Folder, diagnosis?: Diagnosis): Row & { children: Row[] } {
  const { selected, installs = [], running = [], findings = [] } = diagnosis ?? {};
  const [worst] = worstFirst(findings);
  const payer = l10n.t('Paid for by {0}', describeCredential(payerOf(folder)));
  const children: Row[] = [
    ...findings.map(findingRow),
    ...(selected === null
      ? [
          {
            id: 'get',
            label: l10n.t('Get Claude Code…'),
            icon: 'cloud-download',
            click: 'desks.versions.install' as const,
          },
        ]
      : []),
    { id: 'payer', label: payer, icon: 'credit-card' },
    {
      id: 'editor',
      label: `VS Code ${editorVersion}`,
      description: `${l10n.t('extension host')} · ${env.appName} · Node ${process.versions.node}`,
      icon: 'vscode',
    },
    ...installs.map(({ source, path, version }) => ({
      id: `install:${path}`,
      label: `Claude Code ${version ?? '?'}`,
      description: `${sourceLabel(source)} · ${path}`,
      icon: source === selected?.source && path === selected.path ? 'check' : 'package',
    })),
    ...running.map(({ name, version, pid, kind }) => ({
      id: `process:${pid}`,
      label: name,
      description: [
        version ?? l10n.t('version not known yet'),
        kind === 'desk' ? l10n.t('running desk') : l10n.t('your session'),
      ].join(' · '),
      icon: kind === 'desk' ? 'person' : 'terminal',
    })),
  ];
  return {
    id: 'versions',
    label:
      selected === null
        ? l10n.t('No Claude Code found')
        : `Claude Code ${selected?.version ?? ''}`.trim(),
    description: `VS Code ${editorVersion}`,
    tooltip: [...findings.map(({ message }) => message), payer].join('\n'),
    ...(worst ? severityLooks[worst.severity] : { icon: 'versions' }),
    tags: workspace.isTrusted ? ['versions'] : [],
    children,
  };
}

function findingRow({ severity, message, restart }: VersionFinding): Row {
  const offer = restart !== undefined && { desk: restart, tags: ['outdated'] };
  return { id: message, label: message, tooltip: message, ...severityLooks[severity], ...offer };
}

/** A running desk's own word, else what the office's environment, else this window's, would use. */
function payerOf(folder: Folder): Credential {
  return (
    folder.statuses.find(({ process }) => process?.credential)?.process?.credential ??
    folder.office.latest(officeTopic)?.credential ??
    windowCredential()
  );
}
