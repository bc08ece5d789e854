import { writeFileSync } from 'node:fs';
import { format, resolveConfig } from 'prettier';
import * as z from 'zod';
import { budgetSection } from '../src/features/cost/budget';
import { formatVersion } from '../src/base/store';
import { gateSection } from '../src/features/gate/config';
import { handoffSection } from '../src/features/handoff/size';
import { jobsSection } from '../src/features/job/job';
import { lintSection } from '../src/features/org/checks/silence';
import { queueSection } from '../src/features/queue/layout';
import type { Section } from '../src/core/team/config';
import { projectsSection } from '../src/core/team/projects';

export const schemaFile = 'schemas/desks.schema.json';

export const sections: Section[] = [
  queueSection,
  projectsSection,
  gateSection,
  budgetSection,
  jobsSection,
  handoffSection,
  lintSection,
];

/** The JSON Schema of `.claude/desks.json`, made from the sections that the features read. */
export async function schemaText(): Promise<string> {
  const config = z.strictObject({
    $schema: z.string().optional(),
    version: z.int().min(1).max(formatVersion).optional().describe('The version of this format.'),
    ...Object.fromEntries(sections.map(({ key, schema }) => [key, schema])),
  });
  const schema = {
    title: 'Desks team settings',
    ...z.toJSONSchema(config, { io: 'input', target: 'draft-7' }),
    // VS Code's own keywords: Desks reads the file as JSON with comments.
    allowComments: true,
    allowTrailingCommas: true,
  };
  const options = { ...(await resolveConfig(schemaFile)), filepath: schemaFile };
  return format(JSON.stringify(schema, undefined, 2), options);
}

if (process.argv[1] === import.meta.filename) writeFileSync(schemaFile, await schemaText());
