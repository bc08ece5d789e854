import type { Manifest } from '../../../editor/manifest';

/** `walkthrough.ts` ticks the steps. With no event here, any press of a step's button would. */
const completionEvents = ['onEvent:desks.never'];

export const gettingStarted = {
  id: 'gettingStarted',
  title: 'Get Started with Desks',
  description: 'Run a standing team of named Claude Code agents.',
  steps: [
    {
      id: 'team',
      title: 'Meet your team',
      description:
        'Each Claude Code agent in your folder is a desk. If you have none yet, start from a template.\n[Create a Team](command:desks.createTeam)\n[Show the Desks](command:desks.tree.focus)',
      media: { svg: 'media/walkthrough/team.svg', altText: 'A chief with three desks below it' },
      completionEvents,
    },
    {
      id: 'start',
      title: 'Let the team run',
      description:
        'Once started, the team takes up its tickets by itself, even with this window closed. An idle team costs nothing.\n[Add a Ticket on the Board](command:desks.queue.open)\n[Start Team](command:desks.startTeam)',
      media: { svg: 'media/walkthrough/start.svg', altText: 'Tickets move across a board' },
      completionEvents,
    },
    {
      id: 'talk',
      title: 'Give a desk some work',
      description:
        'Write to a desk as you would to a colleague. It wakes, asks the others for what it needs, and sleeps when it is done.\n[Open a Conversation](command:desks.openConversation)',
      media: { svg: 'media/walkthrough/talk.svg', altText: 'A conversation with a desk' },
      completionEvents,
    },
    {
      id: 'needs',
      title: 'Step in only when needed',
      description:
        'Today shows what waits for you, what was done since you last looked, and what it cost.\n[Open Today](command:desks.today.open)',
      media: { svg: 'media/walkthrough/needs.svg', altText: 'An action that waits for approval' },
      completionEvents,
    },
    {
      id: 'verify',
      title: 'Prove that replies come back',
      description:
        'One desk asks another for a secret, and Desks checks each step. A rehearsal needs no account and costs nothing.\n[Rehearse a Round Trip](command:desks.verify.rehearse)',
      media: {
        svg: 'media/walkthrough/verify.svg',
        altText: 'A question and its answer pass between two desks',
      },
      completionEvents,
    },
  ],
} as const satisfies NonNullable<Manifest['walkthroughs']>[number];
