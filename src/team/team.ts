import { t } from '@vscode/l10n';
import { messageOf } from '../files/errors';
import { mebibyte, readBytes } from '../files/text';
import type { Problem } from '../files/yaml';
import { configFile } from './config';
import { readDefinition, type Definition, type DefinitionReading } from './definition';
import { agentFilesIn, agentFolders, type AgentFolder } from './discovery';

/** A definition that is in force. Its `name` is its address, and may hold any character. */
export interface Desk extends Definition {
  file: string;
  origin: AgentFolder['origin'];
  /** The folder in which its process runs. */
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
}

/** Finds and reads the definitions of a folder (a real path) as Claude Code does. */
export function loadTeam(folder: string): Team {
  const desks = new Map<string, Desk>();
  const files: AgentFile[] = [];

  for (const agentFolder of agentFolders(folder)) {
    const nearer = new Set(desks.keys());
    // Within one folder, the last file in byte order wins.
    for (const file of agentFilesIn(agentFolder.path).reverse()) {
      const { text, ...reading } = readAgentFile(file);
      const place = { file, folder: agentFolder, text };
      if ('problem' in reading) {
        files.push({ ...place, status: 'skipped', problem: reading.problem });
        continue;
      }
      const { definition } = reading;
      const winner = desks.get(definition.name)?.file;
      if (winner) {
        const status = nearer.has(definition.name) ? 'shadowed' : 'duplicate';
        files.push({ ...place, status, definition, winner });
      } else {
        files.push({ ...place, status: 'loaded', definition });
        desks.set(definition.name, {
          ...definition,
          file,
          origin: agentFolder.origin,
          cwd: folder,
        });
      }
    }
  }
  return { folder, desks: [...desks.values()].sort((a, b) => (a.name < b.name ? -1 : 1)), files };
}

/** The paths whose change may change the team. */
export function teamSources(folder: string): string[] {
  return [...agentFolders(folder).map(({ path }) => path), configFile(folder)];
}

function readAgentFile(file: string): DefinitionReading & { text: string } {
  try {
    if (!file.endsWith('.md')) throw new Error(t('The file name must end in lower-case ".md".'));
    const text = readBytes(file, mebibyte)?.toString() ?? '';
    return { text, ...readDefinition(text) };
  } catch (error) {
    return { text: '', problem: { message: messageOf(error), line: 1 } };
  }
}
