import path from 'node:path';
import { t } from '@vscode/l10n';
import * as z from 'zod';
import { Refusal } from '../../../base/errors';
import { Store } from '../../../base/store';
import { parseWith } from '../../../base/validate';
import type { Notice } from '../../../core/needs/notices';
import type { Office } from '../../../core/office/office';
import { callerName, user } from '../../../core/operation';
import { setInConfig } from '../../../core/team/edit-config';
import { fingerprintOf } from '../approvals';
import { approvalTerms, jobSchema, readJobs } from '../job';
import { obstaclesOf } from '../obstacles';
import { decideTriggers, proposeRecurring, proposeRecurringTool } from '../operations';

const proposalSchema = z.object({
  by: z.string(),
  /** Where the desk hears what became of it. */
  conversation: z.string().optional(),
  at: z.number(),
  name: z.string(),
  /** The job as it would stand in desks.json. */
  entry: z.record(z.string(), z.unknown()),
});
const schema = z.object({ proposals: z.array(proposalSchema).default([]) });
type Proposal = z.output<typeof proposalSchema>;

const maxProposals = 20;

/** Recurring work that desks have proposed. Only the user's approval puts it in desks.json. */
export function joinProposals(office: Office): void {
  const { operations, needs, roster, folder, lifetime } = office;
  const store = new Store(path.join(office.state, 'proposals.json'), schema);
  const notices = needs.notices('proposal');
  let { proposals } = store.read();

  function save(wanted: Proposal[]): void {
    store.write({ proposals: wanted });
    proposals = wanted;
    show();
  }

  function show(): void {
    notices.show(proposals.map(noticeOf));
  }

  function noticeOf(proposal: Proposal): Notice {
    const { by, at, name, entry } = proposal;
    const job = jobSchema.parse(entry);
    const replaces = { label: t('Note'), text: t('It replaces the job that has this name.') };
    const terms = approvalTerms(job, obstaclesOf(office.team, name, job));
    return {
      key: `${name} ${fingerprintOf(job)}`,
      ...{ kind: 'permission', desk: by, at, tool: proposeRecurringTool.name },
      isLasting: true,
      input: { name, ...entry },
      title: t('Make "{0}" recurring work?', name),
      facts: isTaken(folder, name) ? [...terms, replaces] : terms,
      choices: [
        { id: 'approve', label: t('Approve'), approves: true, act: () => approve(proposal) },
        {
          id: 'deny',
          label: t('Deny'),
          approves: false,
          isOneOff: true,
          act: (why) => deny(proposal, why),
        },
      ],
    };
  }

  async function approve(proposal: Proposal): Promise<void> {
    const { name, entry } = proposal;
    await setInConfig(folder, ['jobs', name], entry);
    const fingerprint = fingerprintOf(jobSchema.parse(entry));
    await operations.call(
      decideTriggers,
      { job: name, approved: true, fingerprint },
      { caller: user },
    );
    close(proposal, 'approved');
  }

  /** A reason, such as another day, is worth waking the desk for. */
  function deny(proposal: Proposal, why = ''): void {
    const { by, name, conversation } = proposal;
    if (why.trim() === '') return close(proposal, 'declined');
    const note = `[Desks] The user has declined your proposal ${JSON.stringify(name)}; the text above says why. Propose it anew if that asks for it.`;
    office.desk(by).deliver({ kind: 'question', from: 'user', text: why, note, conversation });
    save(proposals.filter((other) => other !== proposal));
  }

  function close(proposal: Proposal, verdict: 'approved' | 'declined'): void {
    const { by, name, conversation } = proposal;
    save(proposals.filter((other) => other !== proposal));
    const news = `The user has ${verdict} your proposal ${JSON.stringify(name)}.`;
    roster.desk(by).news.add(news, conversation);
  }

  operations.offer(proposeRecurringTool);
  operations.handle(proposeRecurring, ({ name, prompt, cron, desk, tools }, { caller }) => {
    const by = callerName(caller);
    const entry = {
      desk: office.definition(desk ?? by, by).name,
      prompt,
      ...(tools ? { tools } : { ticket: name }),
      on: { cron },
    };
    parseWith(jobSchema, entry);
    const others = proposals.filter((other) => other.name !== name);
    if (others.length >= maxProposals) {
      throw new Refusal(`${maxProposals} proposals wait for the user already. Make no more.`);
    }
    const { work } = roster.desk(by);
    const conversation = work?.message.isOneOff ? undefined : work?.conversation;
    save([...others, { by, conversation, at: Date.now(), name, entry }]);
  });
  office.on('team', show).on('trust', show);
  lifetime.on('started', show).on('stopped', show);
  show();
}

function isTaken(folder: string, name: string): boolean {
  try {
    return readJobs(folder).some((job) => job.name === name);
  } catch {
    // A desks.json that cannot be read has a notice of its own, and takes no approval.
    return false;
  }
}
