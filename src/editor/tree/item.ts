import {
  Range,
  ThemeColor,
  ThemeIcon,
  TreeItemCollapsibleState,
  Uri,
  type Command,
  type TreeItem,
} from 'vscode';
import type { ShownRow } from './row';

export function itemOf(row: ShownRow): TreeItem {
  const { None, Collapsed, Expanded } = TreeItemCollapsibleState;
  const color = row.color ? new ThemeColor(row.color) : undefined;
  return {
    id: row.path,
    label: oneLine(row.label),
    description: row.description && oneLine(row.description),
    tooltip: row.tooltip || undefined,
    iconPath: row.icon ? new ThemeIcon(row.icon, color) : undefined,
    contextValue: row.tags?.map((tag) => `<${tag}>`).join(''),
    collapsibleState: opens(row) ? (row.expanded ? Expanded : Collapsed) : None,
    command: commandOf(row),
    accessibilityInformation: {
      label: oneLine([row.label, row.description].filter(Boolean).join(', ')),
    },
  };
}

/** Differs whenever the row's item would. */
export function appearanceOf(row: ShownRow): string {
  const { label, description, tooltip, icon, color, tags, click } = row;
  return JSON.stringify([label, description, tooltip, icon, color, tags, click, opens(row)]);
}

function opens({ children }: ShownRow): boolean {
  return typeof children === 'function' || Boolean(children?.length);
}

function commandOf(row: ShownRow): Command | undefined {
  const { click, label: title } = row;
  if (click === undefined) return undefined;
  if (typeof click === 'string') return { title, command: click, arguments: [row] };
  const line = (click.line ?? 1) - 1;
  const options = click.line === undefined ? {} : { selection: new Range(line, 0, line, 0) };
  return { title, command: 'vscode.open', arguments: [Uri.file(click.file), options] };
}

function oneLine(text: string): string {
  return text.slice(0, 300).replace(/\s+/g, ' ');
}
