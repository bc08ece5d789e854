import * as z from 'zod';
import type { Review } from '../review';
import type { showBriefing } from '../operations';
import { returns } from '../../../core/operation';
import { page } from '../../../editor/pages/contract';

export interface DistillState extends Review {
  name: string;
  plannedBy: 'rule' | 'claude' | 'user';
  claude: { capUsd: number; isWorking: boolean; costUsd?: number };
  canUndo: boolean;
  /** The distillation that was just applied. */
  applied?: { before: number; after: number; archive: string };
}

const nothing = z.object({});

export const distillPage = page({
  name: 'distill',
  params: z.object({ file: z.string() }),
  state: returns<DistillState>(),
  requests: {
    flip: {
      input: z.object({ id: z.int(), fate: z.enum(['keep', 'shorten', 'archive']) }),
      readOnly: true,
    },
    reset: { input: nothing, readOnly: true },
    reveal: { input: z.object({ line: z.int().positive() }), readOnly: true },
    openArchive: { input: nothing, readOnly: true },
    askClaude: { input: nothing },
    apply: { input: nothing },
    undo: { input: nothing },
  },
});

export const briefingPage = page({
  name: 'briefing',
  params: z.object({ desk: z.string() }),
  state: returns<{ desk: string; briefing: (typeof showBriefing)['output'] }>(),
  requests: { refresh: { input: nothing } },
});
