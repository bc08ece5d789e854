import * as z from 'zod';
import type { Context, Hit } from '../hits';
import { configureArchive, readHit, searchArchive, type ArchiveStatus } from '../operations';
import { returns } from '../../../core/operation';
import { page } from '../../../editor/pages/contract';

export interface ArchiveState {
  desks: string[];
  /** The desk whose row the page was opened from. */
  desk?: string;
}

export const archivePage = page({
  name: 'archive',
  params: z.object({ desk: z.string().optional() }),
  state: returns<ArchiveState>(),
  requests: {
    search: { input: searchArchive.input, output: returns<Hit[]>() },
    read: { input: readHit.input, output: returns<Context>(), readOnly: true },
    status: { input: z.object({}), output: returns<ArchiveStatus>() },
    configure: { input: configureArchive.input },
    purge: { input: z.object({}) },
    open: { input: z.object({ desk: z.string(), at: z.number() }), readOnly: true },
    copy: { input: z.object({ text: z.string() }), readOnly: true },
  },
});
