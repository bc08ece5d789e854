import path from 'node:path';
import * as z from 'zod';
import { shownPath } from '../files/paths';
import { createText } from '../files/text';
import { definitionText, fileNameOf } from '../org/draft';
import { templateDrafts, templateNames } from '../org/templates/teams';
import { languageOf } from '../org/templates/wording';
import { agentFolderOf } from '../team/discovery';
import { findDesk } from '../team/names';
import { loadTeam } from '../team/team';
import { fileOperation, onlyUser } from './operation';

/** Any locale, such as `vscode.env.language`. What is neither Korean nor Japanese gets English. */
const language = z.string().default('en').transform(languageOf);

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
