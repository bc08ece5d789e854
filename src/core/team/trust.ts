import path from 'node:path';
import * as z from 'zod';
import { stateFolder } from '../../base/state';
import { Store } from '../../base/store';

const trustSchema = z.object({
  /** Whether the user has made the choice, either way. */
  decided: z.boolean().default(false),
  /** Whether the repository's hooks, MCP servers, permissions, write grants and raised caps apply. */
  trusted: z.boolean().default(false),
  /** Whether desks read and edit inside the folder without asking. */
  edits: z.boolean().default(false),
  /** Whether sandboxed commands, web search and reading pages go ahead too. It implies `edits`. */
  autonomous: z.boolean().default(false),
});

export type Trust = z.output<typeof trustSchema>;

/** The user's one decision about a folder. It is private, so no file in the repository can make it. */
export function trustStore(folder: string): Store<typeof trustSchema> {
  return new Store(path.join(stateFolder(folder), 'trust.json'), trustSchema);
}
