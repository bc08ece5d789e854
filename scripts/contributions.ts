import { existsSync, readdirSync } from 'node:fs';
import {
  isInRowMenu,
  moreMenu,
  onTitle,
  rowMenuId,
  type CommandEntry,
  type Manifest,
  type Placement,
} from '../src/editor/manifest';
import { declaredCommands, manifests } from '../src/editor/manifests';
import { shortHash, slug } from '../src/base/paths';

type Localize = (english: string) => string;

/** The generated part of package.json, and the English text behind each `%key%` in it. */
export function describeExtension(): { fields: object; texts: Record<string, string> } {
  const texts: Record<string, string> = {};
  const nls: Localize = (english) => {
    const key = `${slug(english, 32)}.${shortHash(english).slice(0, 4)}`;
    texts[key] = english;
    return `%${key}%`;
  };
  const pages = readdirSync('webview').filter((name) => existsSync(`webview/${name}/main.tsx`));
  const fields = {
    activationEvents: [
      ...new Set([
        'onStartupFinished',
        ...pages.sort().map((name) => `onWebviewPanel:desks.${name}`),
        ...all('activationEvents'),
      ]),
    ],
    capabilities: {
      untrustedWorkspaces: {
        supported: 'limited',
        description: nls('In Restricted Mode, Desks shows your team but runs and changes nothing.'),
      },
      virtualWorkspaces: false,
    },
    contributes: { ...commandParts(nls), ...viewParts(nls), ...otherParts(nls) },
  };
  return { fields, texts };
}

type ListName = Exclude<keyof Manifest, 'commands' | 'settings'>;

function all<Name extends ListName>(name: Name): NonNullable<Manifest[Name]>[number][] {
  return manifests.flatMap((manifest): NonNullable<Manifest[Name]>[number][] => [
    ...(manifest[name] ?? []),
  ]);
}

function commandParts(nls: Localize): object {
  const { group, when } = onTitle('9_more');
  const menus: Record<string, object[]> = { 'view/title': [{ submenu: moreMenu, group, when }] };
  const commands = declaredCommands.flatMap(withRowMenuApart);
  for (const [command, entry] of commands) {
    for (const { menu, group, when } of [...inPalette(entry), ...(entry.menus ?? [])]) {
      (menus[menu] ??= []).push({ command, group, when });
    }
  }
  return {
    commands: commands.map(([command, { title, icon }]) => ({
      command,
      category: 'Desks',
      title: nls(title),
      icon: icon && `$(${icon})`,
    })),
    submenus: [{ id: moreMenu, label: nls('More') }],
    menus,
    keybindings: declaredCommands.flatMap(([command, { keybinding }]) =>
      keybinding ? [{ command, ...keybinding }] : [],
    ),
  };
}

/** A command in a row's context menu is contributed a second time, for that menu alone. */
function withRowMenuApart([id, entry]: [string, CommandEntry]): [string, CommandEntry][] {
  const inRowMenu = entry.menus?.filter(isInRowMenu) ?? [];
  if (inRowMenu.length === 0) return [[id, entry]];
  return [
    [id, { ...entry, menus: entry.menus?.filter((place) => !isInRowMenu(place)) }],
    [rowMenuId(id), { title: entry.title, palette: false, menus: inRowMenu }],
  ];
}

function inPalette({ palette = 'desks.hasTeam' }: CommandEntry): Placement[] {
  return palette === true ? [] : [{ menu: 'commandPalette', when: String(palette) }];
}

function viewParts(nls: Localize): object {
  const icon = 'media/desks.svg';
  return {
    viewsContainers: { activitybar: [{ id: 'desks', title: 'Desks', icon }] },
    views: {
      desks: all('views').map((view) => ({
        ...view,
        name: view.name === 'Desks' ? view.name : nls(view.name),
        icon,
      })),
    },
    viewsWelcome: all('viewsWelcome').map((view) => ({ ...view, contents: nls(view.contents) })),
  };
}

function otherParts(nls: Localize): object {
  const settings = manifests.flatMap(({ settings = {} }) => Object.entries(settings));
  return {
    configuration: {
      title: 'Desks',
      properties: Object.fromEntries(
        settings.map(([id, { description, enumDescriptions, ...entry }]) => [
          id,
          {
            ...entry,
            markdownDescription: nls(description),
            enumDescriptions: enumDescriptions?.map(nls),
          },
        ]),
      ),
    },
    jsonValidation: all('jsonValidation'),
    walkthroughs: all('walkthroughs').map((walkthrough) => ({
      ...walkthrough,
      title: nls(walkthrough.title),
      description: nls(walkthrough.description),
      steps: walkthrough.steps.map((step) => ({
        ...step,
        title: nls(step.title),
        description: nls(step.description),
        media: { ...step.media, altText: nls(step.media.altText) },
      })),
    })),
  };
}
