import { existsSync } from 'node:fs';
import path from 'node:path';
import * as z from 'zod';
import { missingSecrets } from '../../secrets';
import { hasCode, InputError, messageOf } from '../../../base/errors';
import { refuseDeepJson } from '../../../base/nesting';
import { patternsIntersect } from '../../../base/path-patterns';
import { shownPath } from '../../../base/paths';
import { isRehearsal } from '../../../base/state';
import { mebibyte, readText, withoutBom } from '../../../base/text';
import { anyone, fileOperation } from '../../../core/operation';
import { configFile, readSection } from '../../../core/team/config';
import { readDefinition } from '../../../core/team/definition';
import { agentFolderOf, claudeConfigFolder, foldersUpFrom } from '../../../core/team/discovery';
import { defaultHandoff, handoffOf, mayNameOwnHandoff } from '../../../core/team/handoff-file';
import { importsOf } from '../../../core/team/imports';
import {
  loadTeam,
  readAgentFile,
  readAgentFolders,
  type AgentReader,
  type Desk,
  type Team,
} from '../../../core/team/team';
import { defaultBudget, handoffSection, measureHandoff } from '../../handoff';
import { checkTeam, type Facts } from '../checks/check';
import { positionAt, type Finding, type Source } from '../checks/finding';
import { lintSection } from '../checks/silence';

const unreadable = ['EACCES', 'EPERM', 'ELOOP', 'ENAMETOOLONG'];

export const lint = fileOperation({
  name: 'org.lint',
  description: 'Check the definitions, and the team as a whole.',
  input: z.object({}),
  callers: anyone,
  async run(_input, { folder }) {
    const { findings } = await inspectTeam(folder);
    return findings.map(({ rule, severity, source, span, message }) => {
      const end = positionAt(source.text, span[1]);
      const place = { file: shownPath(folder, source.file), ...positionAt(source.text, span[0]) };
      return { rule, severity, ...place, endLine: end.line, endColumn: end.column, message };
    });
  },
});

export interface Inspection {
  team: Team;
  findings: Finding[];
  config: Source;
  /** The files and folders beyond the team's own whose change may change the findings. */
  inputs: string[];
}

/** Runs every check. `unsaved` has the texts, by path, that stand in for what is on disk. */
export async function inspectTeam(
  folder: string,
  unsaved: ReadonlyMap<string, string> = new Map(),
): Promise<Inspection> {
  const readAgent: AgentReader = (file) => {
    const text = file.endsWith('.md') ? unsaved.get(file) : undefined;
    return text === undefined ? readAgentFile(file) : { text, ...readDefinition(text) };
  };
  const team = loadTeam(folder, readAgent);
  const inputs = new Set<string>();
  const faults: Facts['faults'] = [];
  const addFault = (fault: Facts['faults'][number]): void => {
    if (!faults.some(({ message }) => message === fault.message)) faults.push(fault);
  };

  /** What cannot be read is a finding of its own, and stops no other check. */
  const attempt = <T>(read: () => T, source: Source, key?: string): T | undefined => {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof InputError || hasCode(error, ...unreadable))) throw error;
      addFault({ source, message: messageOf(error), key });
      return undefined;
    }
  };
  const sourceAt = (file: string): Source => {
    inputs.add(file);
    const read = (): string => {
      const text = withoutBom(unsaved.get(file) ?? readText(file, mebibyte) ?? '');
      return file.endsWith('.json') ? refuseDeepJson(text, shownPath(folder, file)) : text;
    };
    return { file, text: attempt(read, { file, text: '' }) ?? '' };
  };

  const config = sourceAt(configFile(folder));
  for (const message of team.problems) addFault({ source: config, message, key: 'projects' });
  const off = attempt(() => readSection(folder, lintSection), config, lintSection.key)?.off;
  const budget = attempt(
    () => readSection(folder, handoffSection),
    config,
    handoffSection.key,
  )?.budget;

  for (const section of config.text ? (await import('./lint-settings')).safeguards : []) {
    attempt(() => readSection(folder, section), config, section.key);
  }

  const folders = [folder, ...team.projects.map((project) => project.path)];
  const inEach = (...names: string[]): (Source & { cwd: string })[] =>
    folders.flatMap((cwd) => names.map((name) => ({ ...sourceAt(path.join(cwd, name)), cwd })));
  const settings = inEach('.claude/settings.local.json', '.claude/settings.json');
  if (!isRehearsal()) {
    settings.push({ ...sourceAt(path.join(claudeConfigFolder(), 'settings.json')), cwd: folder });
  }
  // The shell parser is large, and few teams have such a hook.
  const shell = settings.some(({ text }) => text.includes('SessionEnd'))
    ? await import('../../gate')
    : undefined;

  // The default handoffs of a folder's desks are looked for, and watched, as one folder.
  const handoffFolders = new Map<string, boolean>();
  const keepsHandoffs = (desk: Desk): boolean => {
    if (!handoffFolders.has(desk.cwd)) {
      const parent = path.dirname(path.dirname(defaultHandoff(desk)));
      inputs.add(parent);
      handoffFolders.set(desk.cwd, existsSync(parent));
    }
    return handoffFolders.get(desk.cwd) === true;
  };

  const findings = checkTeam(team, {
    beyond: readAgentFolders(
      foldersUpFrom(folder).beyond.map((at) => ({ path: agentFolderOf(at), origin: 'parent' })),
      readAgent,
    ),
    settings,
    claudeMds: inEach('CLAUDE.md', '.claude/CLAUDE.md', 'CLAUDE.local.md'),
    faults,
    off: off ?? [],
    handoffOf(desk) {
      const named = mayNameOwnHandoff(desk) ? handoffOf(folder, desk) : undefined;
      if (named?.source === 'ambiguous') return undefined;
      const file = named?.file ?? defaultHandoff(desk);
      const isDefault = !named || named.source === 'default';
      if (!isDefault) inputs.add(file);
      if (named?.isOutside || (isDefault && !keepsHandoffs(desk)) || !existsSync(file)) {
        return { file };
      }
      const size = attempt(() => measureHandoff(file, budget ?? defaultBudget), { file, text: '' });
      return { file, size };
    },
    importsOf({ file, text }) {
      const imports = importsOf(folder, file, text);
      for (const found of imports) if (!found.isOutside) inputs.add(found.file);
      return imports;
    },
    missingSecrets,
    intersect: patternsIntersect,
    pushes: (command, cwd) => shell?.commandPushes(command, cwd) ?? false,
  });
  return { team, findings, config, inputs: [...inputs] };
}
