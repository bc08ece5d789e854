/*
 * What a feature declares to VS Code. Manifest files are plain data in English; `npm run manifest`
 * writes them into package.json and its translations.
 */

export interface Placement {
  /** A VS Code menu, such as `editor/title`. */
  menu: string;
  when?: string;
  group?: string;
  /** What `when` asks of a row's tags, if it is on rows. */
  tags?: readonly string[];
}

export interface CommandEntry {
  /** Without the "Desks: " in front. */
  title: string;
  /** A codicon's name. A button without one shows the title. */
  icon?: string;
  /** It neither writes nor runs anything, and so works in Restricted Mode. */
  readOnly?: true;
  /** When the palette lists it: always, never, or by a `when` clause. By default, once there is a team. */
  palette?: boolean | string;
  menus?: readonly Placement[];
  keybinding?: { key: string; mac?: string; when?: string };
}

export interface SettingEntry {
  type: 'boolean' | 'string' | 'number' | 'integer' | 'array';
  default: unknown;
  /** Markdown. */
  description: string;
  /** Use `machine` for whatever a file in a repository must not choose. */
  scope: 'machine' | 'window' | 'resource';
  enum?: readonly string[];
  enumDescriptions?: readonly string[];
  minimum?: number;
  maximum?: number;
  items?: object;
}

export interface WalkthroughStep {
  id: string;
  title: string;
  description: string;
  media: { image: string; altText: string } | { svg: string; altText: string };
  completionEvents?: readonly string[];
}

export interface Manifest {
  commands?: Record<`desks.${string}`, CommandEntry>;
  settings?: Record<`desks.${string}`, SettingEntry>;
  /** Views in the Desks container. */
  views?: readonly { id: string; name: string; when?: string; visibility?: 'collapsed' }[];
  viewsWelcome?: readonly { view: string; contents: string; when?: string }[];
  jsonValidation?: readonly { fileMatch: string; url: string }[];
  walkthroughs?: readonly {
    id: string;
    title: string;
    description: string;
    steps: readonly WalkthroughStep[];
  }[];
  activationEvents?: readonly string[];
}

export function manifest<const Declared extends Manifest>(declared: Declared): Declared {
  return declared;
}

export const treeView = 'desks.tree';
export const moreMenu = 'desks.more';

export function isOnTitle({ menu }: Placement): boolean {
  return menu === 'view/title' || menu === moreMenu;
}

export function isInRowMenu({ menu, group }: Placement): boolean {
  return menu === 'view/item/context' && !group?.startsWith('inline');
}

export function isRowButton(place: Placement): boolean {
  return place.tags !== undefined && !isInRowMenu(place);
}

export function showsOn({ tags }: Placement, rowTags: readonly string[] = []): boolean {
  return tags?.every((choice) => choice.split('|').some((tag) => rowTags.includes(tag))) ?? false;
}

/** The id under which a row's context menu runs a command, so that the command can tell. */
export function rowMenuId(id: string): string {
  return `${id}.fromRowMenu`;
}

/** In the tree's title bar: a button in the group `navigation`, else in its "…" menu. */
export function onTitle(group: string, when?: string): Placement {
  return { menu: 'view/title', group, when: `view == ${treeView}${when ? ` && ${when}` : ''}` };
}

/**
 * On the tree's rows that have all of these tags: a button in the group `inline`, else in the
 * context menu. A tag may be a choice, such as `idle|working`.
 */
export function onRow(tags: string | readonly string[], group: string): Placement {
  const all = [tags].flat();
  const when = [`view == ${treeView}`, ...all.map((tag) => `viewItem =~ /<(${tag})>/`)];
  return { menu: 'view/item/context', group, when: when.join(' && '), tags: all };
}

/** Under "More" in the title bar's menu, for what is seldom needed. */
export function inMore(group: string, when?: string): Placement {
  return { menu: moreMenu, group, when };
}

/** For `palette`: while the tree has a row with all of these tags, so that there is something to act on. */
export function whileRow(...tags: string[]): string {
  return `desks.rows =~ /${tags.map((tag) => `(?=[^,]*<(${tag})>)`).join('')}/`;
}
