import path from 'node:path';
import { t } from '@vscode/l10n';
import * as z from 'zod';
import { FieldError, InputError, Refusal } from '../../../base/errors';
import { patternsIntersect } from '../../../base/path-patterns';
import { shownPath } from '../../../base/paths';
import { createText, editText, readText } from '../../../base/text';
import { caseless } from '../../../base/unicode';
import { fileOperation, officeOperation, onlyUser, returns } from '../../../core/operation';
import { configFile, withListed } from '../../../core/team/config';
import { whyNameIsRefused, whyNameIsReserved } from '../../../core/team/definition';
import { agentFolderOf } from '../../../core/team/discovery';
import { handoffOf } from '../../../core/team/handoff-file';
import { importsOf, resolvePath } from '../../../core/team/imports';
import { chiefOf, findDesk, requireDesk } from '../../../core/team/names';
import { projectAt, projectsSection } from '../../../core/team/projects';
import { loadTeam, type Desk, type Team } from '../../../core/team/team';
import { theUser } from '../../queue';
import { abilities, definitionText, fileNameOf, ownFolderOf, type Draft } from '../draft';
import { overrideFolders } from '../override';
import { Rivalry } from '../routing/overlap';
import { settingChanges, withSettings } from '../settings';
import { templateDrafts, templateNames } from '../templates/teams';
import { languageOf } from '../templates/wording';

/** Any locale, such as `vscode.env.language`. What is neither Korean nor Japanese gets English. */
const language = z.string().default('en').transform(languageOf);

export const topicsSchema = z.array(z.string().trim().min(1).max(100)).min(1).max(30);

export const init = fileOperation({
  name: 'org.init',
  description: 'Write a first team from a template. What exists is kept.',
  input: z.object({ template: z.enum(templateNames).default('flat'), language }),
  callers: onlyUser,
  run({ template, language }, { folder }) {
    const team = loadTeam(folder);
    const created: string[] = [];
    const kept: string[] = [];
    for (const draft of templateDrafts(template, language)) {
      const existing = findDesk(team, draft.name);
      const taken = existing?.origin === 'user' ? undefined : existing?.file;
      const file = taken ?? path.join(agentFolderOf(folder), fileNameOf(draft));
      const isNew = !taken && createText(file, definitionText(draft, language));
      (isNew ? created : kept).push(shownPath(folder, file));
    }
    return { created, kept };
  },
});

export const newDesk = fileOperation({
  name: 'org.newDesk',
  description: 'Write the definition of a new desk.',
  input: z.object({
    name: z.string().trim().normalize(),
    topics: topicsSchema,
    duties: z.array(z.string()).optional(),
    writes: settingChanges.shape.writes,
    abilities: z.array(z.enum(abilities)).default(['read']),
    reportsTo: z.string().optional(),
    project: z.string().optional(),
    /** What is to differ from the definition that the above would give. */
    settings: settingChanges.default({}),
    /** Without it, a desk that overlaps another is refused. */
    despiteOverlap: z.boolean().default(false),
    language,
  }),
  callers: onlyUser,
  run({ project, settings, despiteOverlap, language, ...wanted }, { folder }) {
    const team = loadTeam(folder);
    const fault = whyNameIsUnusable(team, wanted.name);
    if (fault) throw new FieldError({ name: fault });
    const lead =
      wanted.reportsTo === undefined ? chiefOf(team) : requireDesk(team, wanted.reportsTo);
    const draft = { ...wanted, reportsTo: lead?.name };
    const home = folderOf(team, project);
    const overlaps = despiteOverlap ? [] : overlapsOf(team, draft, home);
    if (overlaps.length > 0) throw new Refusal(overlaps.join(' '));
    const file = path.join(agentFolderOf(home), fileNameOf(draft));
    const text = withSettings(definitionText(draft, language), settings, file);
    return { name: draft.name, file: create(team, file, text) };
  },
});

export const editDesk = fileOperation({
  name: 'org.editDesk',
  description: "Change some of a desk's settings. The rest of its definition stays as it is.",
  input: z.object({ desk: z.string(), changes: settingChanges }),
  callers: onlyUser,
  async run({ desk: name, changes }, { folder }): Promise<{ file: string }> {
    const team = loadTeam(folder);
    const desk = requireDesk(team, name);
    if (changes.reportsTo) refuseCircle(team, desk, changes.reportsTo);
    const file = shownPath(folder, desk.file);
    await editText(desk.file, (text = '') => withSettings(text, changes, file));
    return { file };
  },
});

export const renameDesk = officeOperation({
  name: 'org.renameDesk',
  description: 'Rename a desk. Its tickets, handoff, conversation, jobs and members follow it.',
  input: z.object({ desk: z.string(), name: z.string().trim().normalize() }),
  callers: onlyUser,
  output: returns<{ name: string }>(),
});

export const removeDesk = officeOperation({
  name: 'org.removeDesk',
  description: 'Take a desk off the team. Its definition is kept under another name.',
  input: z.object({ desk: z.string() }),
  callers: onlyUser,
  output: returns<{ kept: string }>(),
});

export const overrideDesk = fileOperation({
  name: 'org.override',
  description: "Copy a desk into a project, or an inherited desk into the team's folder.",
  input: z.object({ desk: z.string(), project: z.string().optional() }),
  callers: onlyUser,
  run({ desk: name, project }, { folder }) {
    const team = loadTeam(folder);
    const desk = requireDesk(team, name);
    const home = folderOf(team, project);
    const place = overrideFolders(team, desk).find((one) => one.path === home);
    if (!place) {
      throw new InputError(
        t(
          '"{0}" cannot be overridden in {1}: it is defined there, or it is the chief, the gatekeeper or a desk of a project.',
          desk.name,
          path.basename(home),
        ),
      );
    }
    const copy = path.join(agentFolderOf(home), path.basename(desk.file));
    const file = create(team, copy, copyOf(team, desk, home, copy));
    return { name: home === folder ? desk.name : `${place.name}/${desk.name}`, file };
  },
});

export const addProject = fileOperation({
  name: 'org.addProject',
  description: 'List a subfolder as a project, so that its desks join the team.',
  input: z.object({ folder: z.string() }),
  callers: onlyUser,
  async run(input, { folder }) {
    const { name } = projectAt(folder, input.folder);
    await editText(configFile(folder), (text) => withListed(text, [projectsSection.key], name));
    return { name };
  },
});

/** Why a new desk cannot have this name, if it cannot. */
export function whyNameIsUnusable(team: Team, name: string): string | undefined {
  if (!/^[^\p{Cc}/]+$/u.test(name)) return t('Give it a name, on one line and without "/".');
  const folded = caseless(name);
  if (folded === theUser) return t('On tickets, "{0}" means you. Choose another name.', name);
  const taken = team.desks.find(({ ownName }) => ownName.toLowerCase() === folded);
  return taken
    ? t('There is already a desk "{0}".', taken.name)
    : (whyNameIsRefused(name) ?? whyNameIsReserved(name));
}

/** A sentence for each of the desks that a new one, defined in `home`, would most get in the way of. */
export function overlapsOf(
  team: Team,
  draft: Pick<Draft, 'name' | 'topics' | 'abilities'>,
  home = team.folder,
): string[] {
  const rivals = new Rivalry(team.desks).claimants(draft.topics.join(', '));
  const from = (cwd: string, pattern: string): string =>
    shownPath(team.folder, path.resolve(cwd, pattern));
  const own = from(home, ownFolderOf(draft));
  const writers = team.desks.filter(
    ({ cwd, desk }) =>
      draft.abilities.includes('write') &&
      desk.writes?.some((pattern) => patternsIntersect(from(cwd, pattern), own)),
  );
  return [
    ...rivals.map(({ name, words }) => t('"{0}" already takes: {1}.', name, words.join(', '))),
    ...writers.map(({ name }) => t('"{0}" already writes in {1}.', name, own)),
  ].slice(0, 3);
}

function refuseCircle(team: Team, desk: Desk, lead: string): void {
  const above = new Set([requireDesk(team, lead, desk.name)]);
  for (const { name, desk: fields } of above) {
    const next = findDesk(team, fields.reportsTo ?? '', name);
    if (next) above.add(next);
  }
  if (!above.has(desk)) return;
  throw new FieldError({ reportsTo: t('{0} would then report to itself.', desk.name) });
}

/** A definition whose `@` files are still found from `home`. The copy gets a handoff of its own. */
function copyOf({ folder }: Team, desk: Desk, home: string, copy: string): string {
  const text = readText(desk.file) ?? '';
  const handoff = handoffOf(folder, desk).file;
  return importsOf(folder, desk.file, text)
    .filter(({ status, file }) => status === 'found' && file !== handoff)
    .filter(({ written }) => resolvePath(folder, copy, written).status === 'missing')
    .reduceRight((all, { file, start, end }) => {
      const fromHome = path.relative(home, file).replaceAll(path.sep, '/');
      return `${all.slice(0, start)}@${fromHome}${all.slice(end)}`;
    }, text);
}

function folderOf(team: Team, project: string | undefined): string {
  if (project === undefined) return team.folder;
  const { name, path: real } = projectAt(team.folder, project);
  if (team.projects.some((listed) => listed.path === real)) return real;
  throw new InputError(t('"{0}" is not listed under "projects" in .claude/desks.json.', name));
}

function create(team: Team, file: string, text: string): string {
  const shown = shownPath(team.folder, file);
  if (!createText(file, text)) throw new InputError(t('{0} already exists.', shown));
  return shown;
}
