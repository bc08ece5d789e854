import * as z from 'zod';
import { returns } from '../../../core/operation';
import type { AbilityTools } from '../../../core/team/abilities';
import { formRequests, page } from '../../../editor/pages/contract';
import { addJob } from '../define';
import type { Obstacles } from '../job';
import { jobChanges, timetableSchema, type JobValues } from '../values';

export interface JobState {
  /** Absent for a new job. */
  name?: string;
  values: JobValues;
  /** Why the job cannot be read as it is written. */
  problem?: string;
  desks: string[];
  abilities: AbilityTools;
  defaults: { budgetUsd: number; timeoutMinutes: number };
}

export const jobPage = page({
  name: 'job',
  /** With no `job`, the form is for a new one, by default of `desk`. */
  params: z.object({ job: z.string().optional(), desk: z.string().optional() }),
  state: returns<JobState>(),
  requests: {
    ...formRequests,
    add: { input: addJob.input, form: true },
    edit: { input: jobChanges, form: true },
    remove: { input: z.object({}) },
    readSchedule: {
      input: timetableSchema,
      output: returns<{ words: string; nextRuns: number[] }>(),
      readOnly: true,
      form: true,
    },
    findObstacles: {
      input: z.object({
        name: z.string(),
        desk: z.string(),
        tools: z.array(z.string()),
        output: z.string().trim(),
        ticket: z.string().trim(),
        files: z.array(z.string().min(1)),
      }),
      output: returns<Obstacles>(),
      readOnly: true,
      form: true,
    },
  },
});
