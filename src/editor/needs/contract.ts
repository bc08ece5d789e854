import * as z from 'zod';
import type { Need } from '../../desk/need';
import { answerNeed } from '../../operations/needs';
import { returns } from '../../operations/operation';
import { page, type Focus } from '../pages/contract';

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
