import * as z from 'zod';
import { returns } from '../../../core/operation';
import type { AbilityTools } from '../../../core/team/abilities';
import { formRequests, page } from '../../../editor/pages/contract';
import { settingChanges, type Settings } from '../settings';

export interface DeskState {
  /** Absent for a new desk, whose description is the words that it is called by. */
  file?: string;
  /** Whether other folders inherit its definition too. */
  isInherited: boolean;
  /** Why its `desk:` key cannot be read. */
  problem?: string;
  values: Settings & { name: string; project: string };
  others: string[];
  projects: string[];
  abilities: AbilityTools;
}

export const deskPage = page({
  name: 'desk',
  /** With no `desk`, the form is for a new one. */
  params: z.object({ desk: z.string().optional() }),
  state: returns<DeskState>(),
  requests: {
    ...formRequests,
    add: {
      input: settingChanges.required().extend({ name: z.string(), project: z.string() }),
      form: true,
    },
    edit: { input: settingChanges.extend({ name: z.string().optional() }), form: true },
    findLookAlikes: {
      input: z.object({ name: z.string(), description: z.string() }),
      output: returns<string[]>(),
      readOnly: true,
      form: true,
    },
  },
});
