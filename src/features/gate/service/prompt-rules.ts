import path from 'node:path';
import { t } from '@vscode/l10n';
import { resolved } from '../../../base/path-patterns';
import type { ToolUse } from '../../../core/agent/tool-use';
import type { LastingAnswers, LastingChoice } from '../../../core/needs/permission';
import type { Office } from '../../../core/office/office';
import { approvalsStore, idOf, withEntries, type Approvals } from '../approvals';
import { Places } from '../places';
import { beginsWithAny, prefixesOf } from '../prefixes';

/** Spares permission prompts by exact command, by how a command begins, or by tool. */
export class PromptRules implements LastingAnswers {
  private readonly store: ReturnType<typeof approvalsStore>;
  private readonly listeners = new Set<() => void>();

  constructor(private readonly office: Office) {
    this.store = approvalsStore(office.folder);
  }

  allows(use: ToolUse): boolean {
    const { commands, prefixes, tools } = this.store.read();
    const line = commandOf(use);
    if (line === undefined)
      return this.goesByTool(use) && tools.some(({ tool }) => tool === use.tool);
    const beginnings = prefixes.map(({ words }) => words);
    return commands.some(({ command }) => command === line) || beginsWithAny(line, beginnings);
  }

  choicesFor(use: ToolUse): LastingChoice[] {
    const command = commandOf(use);
    if (command === undefined) return this.goesByTool(use) ? [this.byTool(use)] : [];
    const prefixes = prefixesOf(command);
    return [this.byCommand(command), ...(prefixes.length > 0 ? [this.byPrefixes(prefixes)] : [])];
  }

  onSaved(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  }

  /** A file tool is allowed inside the folder only, where its changes can be undone. */
  private goesByTool({ kind, paths }: ToolUse): boolean {
    if (kind !== 'write') return ['read', 'web-page', 'web-search', 'other'].includes(kind);
    const places = new Places(this.office.team);
    return paths.every((file) => path.isAbsolute(file) && places.isGrantable(resolved(file)));
  }

  private byCommand(command: string): LastingChoice {
    const entry = { id: idOf(command), command };
    return {
      id: 'always',
      label: t('Always Allow This Command'),
      covers: t('Every desk may run exactly this command without asking.'),
      save: () => this.save(({ commands }) => ({ commands: withEntries(commands, [entry]) })),
    };
  }

  private byPrefixes(all: string[][]): LastingChoice {
    const entries = all.map((words) => ({ id: idOf('prefix', ...words), words }));
    const shown = all.map((words) => `${words.join(' ')} …`).join(', ');
    return {
      id: 'prefix',
      label: t('Always Allow Commands Like This'),
      covers: t('Every desk may run, without asking, any command that begins so: {0}', shown),
      save: () => this.save(({ prefixes }) => ({ prefixes: withEntries(prefixes, entries) })),
    };
  }

  private byTool({ kind, tool }: ToolUse): LastingChoice {
    const entry = { id: idOf('tool', tool), tool };
    return {
      id: 'always',
      label: t('Always Allow This Tool'),
      covers:
        kind === 'write'
          ? t('Every desk may use {0} on files in this folder without asking.', tool)
          : t('Every desk may use {0} without asking, whatever it is given.', tool),
      save: () => this.save(({ tools }) => ({ tools: withEntries(tools, [entry]) })),
    };
  }

  private async save(change: (approvals: Approvals) => Partial<Approvals>): Promise<void> {
    await this.store.update((approvals) => ({ ...approvals, ...change(approvals) }));
    for (const listener of [...this.listeners]) listener();
  }
}

/** Leaving the sandbox is more than the command's text says. */
function commandOf({ kind, command, shell, leavesSandbox }: ToolUse): string | undefined {
  return kind === 'command' && !shell && !leavesSandbox ? command : undefined;
}
