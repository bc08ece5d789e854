import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import type { Matrix } from '../../src/features/org/matrix';
import { Icon } from '../frame/icon';
import { purposeOf } from '../../src/core/agent/tool-label';

const shells = ['Bash', 'PowerShell'];

/** Desks by tools. A shell and "everything" stand out by shape as well as by colour. */
export function ToolMatrix(props: { matrix: Matrix; open: (desk: string) => void }): VNode {
  const { tools, rows } = props.matrix;
  const someHaveEverything = rows.some(({ hasEverything }) => hasEverything);
  return (
    <div class="matrix">
      <table>
        <thead>
          <tr>
            <th scope="col">{t('Desk')}</th>
            {someHaveEverything && <th scope="col">{t('Everything')}</th>}
            {tools.map((tool) => (
              <th key={tool} scope="col" title={tool}>
                {purposeOf(tool)}{' '}
                <small class="muted">{tool.replace(/^mcp__(.*)/, '$1 (MCP)')}</small>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ desk, hasEverything, has }) => (
            <tr key={desk} onClick={() => props.open(desk)}>
              <th scope="row">
                <button
                  type="button"
                  class="link ellipsis"
                  title={t('Open the definition of {0}', desk)}
                >
                  {desk}
                </button>
              </th>
              {someHaveEverything && (
                <td class={hasEverything ? 'everything' : undefined}>
                  {hasEverything && <Icon name="warning" label={t('Has every tool')} />}
                </td>
              )}
              {tools.map((tool, column) => (
                <Cell key={tool} tool={tool} isGranted={has[column] ?? false} />
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function Cell({ tool, isGranted }: { tool: string; isGranted: boolean }): VNode {
  const isShell = isGranted && shells.includes(tool);
  return (
    <td class={isShell ? 'shell' : undefined}>
      {isGranted && <Icon name={isShell ? 'terminal' : 'check'} label={t('Has {0}', tool)} />}
    </td>
  );
}
