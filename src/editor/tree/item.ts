import {
  Range,
  ThemeColor,
  ThemeIcon,
  TreeItem,
  TreeItemCollapsibleState,
  Uri,
  type Command,
} from 'vscode';
import { gist } from '../../base/excerpt';
import type { Clicks } from './clicks';
import type { ShownRow } from './row';
import { tagText } from './tags';

const maxLength = 300;

export function itemOf(row: ShownRow, clicks: Clicks): TreeItem {
  const { None, Collapsed, Expanded } = TreeItemCollapsibleState;
  const color = row.color ? new ThemeColor(row.color) : undefined;
  const state = opens(row) ? (row.expanded ? Expanded : Collapsed) : None;
  return Object.assign(new TreeItem(gist(row.label, maxLength), state), {
    id: row.path,
    description: row.description && gist(row.description, maxLength),
    tooltip: row.tooltip || undefined,
    iconPath: row.icon ? new ThemeIcon(row.icon, color) : undefined,
    contextValue: tagText(row),
    command: commandOf(row, clicks),
    accessibilityInformation: {
      label: gist([row.label, row.description].filter(Boolean).join(', '), maxLength),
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

function commandOf(row: ShownRow, clicks: Clicks): Command | undefined {
  const { click, label: title } = row;
  if (click === undefined) return undefined;
  if (typeof click === 'string') return { title, command: clicks.commandFor(row) };
  const line = (click.line ?? 1) - 1;
  const options = click.line === undefined ? {} : { selection: new Range(line, 0, line, 0) };
  return { title, command: 'vscode.open', arguments: [Uri.file(click.file), options] };
}
