import * as z from 'zod';
import { preferences, preferencesSchema } from '../preferences';
import { trustStore } from './trust';
import { fileOperation, onlyUser } from '../operation';

export const trust = fileOperation({
  name: 'trust',
  description: "Decide whether this folder's own settings apply, and what its desks do unasked.",
  input: z.object({
    trusted: z.boolean(),
    edits: z.boolean(),
    autonomous: z.boolean().default(false),
  }),
  callers: onlyUser,
  run: ({ trusted, edits, autonomous }, { folder }) =>
    trustStore(folder).update(() => ({
      decided: true,
      trusted,
      edits: trusted && (edits || autonomous),
      autonomous: trusted && autonomous,
    })),
});

export const setPreferences = fileOperation({
  name: 'preferences.set',
  description: "Record the editor's settings, so that the office and the CLI agree with it.",
  input: preferencesSchema,
  callers: onlyUser,
  run(wanted) {
    const store = preferences();
    if (JSON.stringify(store.read()) !== JSON.stringify(wanted)) store.write(wanted);
  },
});
