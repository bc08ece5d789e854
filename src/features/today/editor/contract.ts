import * as z from 'zod';
import type { Need } from '../../../core/needs/need';
import { answerNeed } from '../../../core/needs/operations';
import { returns } from '../../../core/operation';
import { page, type Focus } from '../../../editor/pages/contract';

export type NeedAnswer = z.input<typeof answerNeed.input>;

export const needsPage = page({
  name: 'needs',
  params: z.object({}),
  state: returns<{ needs: Need[]; focus?: Focus }>(),
  requests: {
    answer: { input: answerNeed.input },
    openDesk: { input: z.object({ desk: z.string() }), readOnly: true },
  },
});
