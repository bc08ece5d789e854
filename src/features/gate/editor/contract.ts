import * as z from 'zod';
import { returns } from '../../../core/operation';
import { formRequests, page } from '../../../editor/pages/contract';
import { ruleSchema, type OwnRule } from '../config';

export interface RulesState {
  rules: OwnRule[];
  kinds: { value: OwnRule['kind']; label: string }[];
}

export const rulesPage = page({
  name: 'gate-rules',
  params: z.object({}),
  state: returns<RulesState>(),
  requests: {
    openFile: formRequests.openFile,
    add: { input: ruleSchema, form: true },
    remove: { input: ruleSchema },
  },
});
