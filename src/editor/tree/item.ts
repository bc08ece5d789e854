import {
  Range,
  ThemeColor,
  ThemeIcon,
  TreeItem,
  TreeItemCollapsibleState,
  Uri,
  type Command,
} from 'vscode';
import type { ShownRow } from './row';

export function itemOf(row: ShownRow): TreeItem {
  const { None, Collapsed, Expanded } = TreeItemCollapsibleState;
  const color = row.color ? new ThemeColor(row.color) : undefined;
  const state = opens(row) ? (row.expanded ? Expanded : Collapsed) : None;
  return Object.assign(new TreeItem(oneLine(row.label), state), {
    id: row.path,
    description: row.description && oneLine(row.description),
    tooltip: row.tooltip || undefined,
    iconPath: row.icon ? new ThemeIcon(row.icon, color) : undefined,
    contextValue: row.tags?.map((tag) => `<${tag}>`).join(''),
    command: commandOf(row),
    accessibilityInformation: {
      label: oneLine([row.label, row.description].filter(Boolean).join(', ')),
    },
  });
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
