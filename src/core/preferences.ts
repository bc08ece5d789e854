import path from 'node:path';
import * as z from 'zod';
import { desksHome } from '../base/state';
import { Store } from '../base/store';

export const preferencesSchema = z.object({
  /** The editor's `desks.claudePath`. */
  claudePath: z.string().default(''),
  /** Where the editor last found the official Claude Code extension. */
  officialExtension: z.string().default(''),
  /** The editor's display language. */
  language: z.string().default(''),
  maxAwake: z.int().min(1).default(8),
  sleepAfterSeconds: z.number().positive().default(600),
});

/** How Claude Code is run on this machine. The editor keeps it current, so that the CLI agrees. */
export function preferences(): Store<typeof preferencesSchema> {
  return new Store(path.join(desksHome(), 'preferences.json'), preferencesSchema);
}

/** The language that the user reads, or an empty text where nothing tells. */
export function userLanguage(): string {
  return process.env.DESKS_LANGUAGE || preferences().read().language;
}
