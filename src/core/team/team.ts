import { t } from '@vscode/l10n';
import { messageOf } from '../../base/errors';
import { mebibyte, readLossyText } from '../../base/text';
import type { Problem } from '../../base/yaml';
import { configFile } from './config';
import { readDefinition, type Definition, type DefinitionReading } from './definition';
import { agentFilesIn, agentFolderOf, agentFolders, type AgentFolder } from './discovery';
import { readProjects, type Project } from './projects';

/** A definition that is in force. Its `name` is its address, and may hold any character. */
export interface Desk extends Definition {
  /** The name in its file. A project's desk has the address `project/name` where others share it. */
  ownName: string;
  file: string;
  origin: AgentFolder['origin'];
  /** The name of the project that defines it, if one does. */
  project?: string;
  /** The folder in which its process runs, and from which its paths are read. */
  cwd: string;
}

/** What became of one file in an agent folder. */
export type AgentFile = { file: string; folder: AgentFolder; text: string } & (
  | { status: 'loaded'; definition: Definition }
  /** Another file with this name wins: in the same folder, or in a nearer one. */
  | { status: 'duplicate' | 'shadowed'; definition: Definition; winner: string }
  | { status: 'skipped'; problem: Problem }
);

export interface Team {
  folder: string;
  /** Sorted by name. */
  desks: Desk[];
  files: AgentFile[];
  projects: Project[];
  /** Why `desks.json` gave fewer projects than it lists. */
  problems: string[];
}

export type AgentReader = (file: string) => DefinitionReading & { text: string };

/** Finds and reads the definitions of a folder (a real path) as Claude Code does. */
export function loadTeam(folder: string, read: AgentReader = readAgentFile): Team {
  const { projects, problems } = readProjects(folder);
  const files = readAgentFolders(agentFolders(folder), read);
  const above = desksIn(files, folder);
  const below = projects.flatMap((project) => {
    const own = readAgentFolders([{ path: agentFolderOf(project.path), origin: 'project' }], read);
    files.push(...own);
    return desksIn(own, project.path).map((desk) => ({ ...desk, project: project.name }));
  });
  const desks = [...above, ...joined(below, above)].sort((a, b) => (a.name < b.name ? -1 : 1));
  return { folder, desks, files, projects, problems };
}

/** The paths whose change may change the team. They differ once `desks.json` lists other projects. */
export function teamSources(folder: string): string[] {
  return [
    ...agentFolders(folder).map(({ path }) => path),
    ...readProjects(folder).projects.map(({ path }) => agentFolderOf(path)),
    configFile(folder),
  ];
}

/** Reads agent folders, nearest first, and settles which file has each name. */
export function readAgentFolders(folders: AgentFolder[], read: AgentReader): AgentFile[] {
  const winners = new Map<string, AgentFile>();
  return folders.flatMap((folder) =>
    // Within one folder, the last file in byte order wins.
    agentFilesIn(folder.path)
      .reverse()
      .map((file): AgentFile => {
        const reading = read(file);
        if ('problem' in reading) return { file, folder, ...reading, status: 'skipped' };
        const { text, definition } = reading;
        const { name } = definition;
        const winner = winners.get(name);
        if (winner) {
          const status = winner.folder === folder ? 'duplicate' : 'shadowed';
          return { file, folder, text, definition, status, winner: winner.file };
        }
        const loaded: AgentFile = { file, folder, text, definition, status: 'loaded' };
        winners.set(name, loaded);
        return loaded;
      }),
  );
}

export function readAgentFile(file: string): ReturnType<AgentReader> {
  try {
    if (!file.endsWith('.md')) throw new Error(t('The file name must end in lower-case ".md".'));
    const text = readLossyText(file, mebibyte) ?? '';
    return { text, ...readDefinition(text) };
  } catch (error) {
    return { text: '', problem: { message: messageOf(error), line: 1 } };
  }
}

function desksIn(files: AgentFile[], cwd: string): Desk[] {
  return files
    .filter((file) => file.status === 'loaded')
    .map(({ definition, file, folder: { origin } }) => ({
      ownName: definition.name,
      file,
      origin,
      cwd,
      ...definition,
    }));
}

/** The projects' desks as part of one team: each with an address, under one chief and gatekeeper. */
function joined(below: Desk[], above: Desk[]): Desk[] {
  if (below.length === 0) return below;
  const uses = new Map<string, number>();
  for (const { name } of [...above, ...below]) {
    uses.set(name, (uses.get(name) ?? 0) + 1);
  }
  const hasChief = above.some(({ name, desk }) => desk.role === 'chief' || name === 'chief');
  const hasGatekeeper = above.some(({ desk }) => desk.role === 'gatekeeper');
  return below.map((desk) => {
    let { role } = desk.desk;
    if (role === 'chief' && hasChief) role = 'lead';
    if (role === 'gatekeeper' && hasGatekeeper) role = 'member';
    const isUnique = uses.get(desk.name) === 1;
    const name = isUnique ? desk.name : `${desk.project ?? ''}/${desk.name}`;
    return { ...desk, name, desk: { ...desk.desk, ...(role && { role }) } };
  });
}
