import path from 'node:path';
import * as z from 'zod';
import { messageOf } from '../../../base/errors';
import { Store } from '../../../base/store';
import type { Prompt } from '../../../core/desk/work';
import type { Exchange } from '../../../core/exchange/exchange';
import type { Office } from '../../../core/office/office';
import { jobSchema } from '../job';
import type { Runner } from '../runner';

const planSchema = z.object({
  ...jobSchema.pick({ tools: true, budgetUsd: true, effort: true, timeoutMinutes: true }).shape,
  name: z.string(),
  isListed: z.boolean(),
  isPreapproved: z.boolean(),
  outputFile: z.string().optional(),
});
const schema = z.object({
  runs: z.array(z.object({ conversation: z.string(), plan: planSchema })).default([]),
});

/** Keeps the caps of runs that wait for the user, so that the answer starts a run under the same. */
export class AskingRuns {
  private readonly store: Store<typeof schema>;

  constructor(
    private readonly office: Office,
    private readonly runner: Runner,
  ) {
    this.store = new Store(path.join(office.state, 'asking-runs.json'), schema);
    office.exchanges.on('change', (exchange) => {
      if (exchange.to === 'user' && exchange.state === 'delivered') this.keep(exchange);
    });
    office.exchanges.resumeOneOff = (desk, conversation, prompt) =>
      this.resume(desk, conversation, prompt);
  }

  /** Whether a run is under way in this conversation, or an answer will start one. */
  isInUse(conversation: string): boolean {
    return (
      this.runner.open.some((run) => run.conversation === conversation) ||
      this.office.exchanges.list().some(({ askedIn }) => askedIn?.conversation === conversation)
    );
  }

  private keep({ subject }: Exchange): void {
    const run = this.runner.current(subject);
    if (!run) return;
    const { conversation } = run;
    try {
      const others = this.store
        .read()
        .runs.filter(
          (each) => each.conversation !== conversation && this.isInUse(each.conversation),
        );
      this.store.write({ runs: [...others, { conversation, plan: planSchema.parse(run.plan) }] });
    } catch (error) {
      console.error(error);
    }
  }

  private resume(desk: string, conversation: string, prompt: Prompt): boolean {
    const plan = this.store.read().runs.find((run) => run.conversation === conversation)?.plan;
    if (!plan) return false;
    // Like a triggered run it has nobody waiting for it, so it waits out caps and its failure is told.
    const resumed = { ...plan, desk, prompt: prompt.text, causes: [] };
    this.runner
      .run({ ...resumed, resumes: { conversation, prompt } })
      .catch((error: unknown) => this.office.needs.tell({ desk, title: messageOf(error) }));
    return true;
  }
}
