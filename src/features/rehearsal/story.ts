import { t } from '@vscode/l10n';
import { dayOf } from '../../base/day';
import { plainWidth } from '../../base/unicode';
import { call, type Reply } from '../../agents/claude/scripted/model';
import type { ModelRequest } from '../../agents/claude/scripted/request';
import { deskTool, textIn } from './script';

/*
 * The story of the sample's tour: a shop launches an apron. Each part knows only what its request
 * holds, so the story ends well only if the office tells each desk what it needs.
 */

/** The calls of one turn, and the words that end it. */
type Turn = [...calls: Reply[], words: string];

const firstBudget = 1500;
const usdPerApron = 15;

const titles = (): Record<'goal' | 'maker' | 'price' | 'write' | 'publish', string> => ({
  goal: t('Launch a linen apron by March'),
  maker: t('Find a maker for the apron'),
  price: t('Set the price of the apron'),
  write: t('Write the announcement'),
  publish: t('Publish the announcement'),
});

/** The next reply, if the request is part of the story. */
export function storyScript(request: ModelRequest): Reply | undefined {
  const { desk, calls, everything } = request;
  const id = /your ticket, id "(.*?)"/.exec(everything)?.[1];
  const turn = id === undefined ? desk === 'chief' && chiefsTurn(request) : ticketTurn(id, request);
  if (!turn) return undefined;
  const failed = calls.find(({ isError, text }) => isError || /^(Denied|Not approved)/.test(text));
  if (!failed) return turn[Math.min(calls.length, turn.length - 1)];
  if (id === undefined || failed !== calls.at(-1)) return failed.text;
  return deskTool('update_ticket', { id, status: 'blocked', reason: failed.text });
}

function chiefsTurn({ prompt, calls, everything }: ModelRequest): Turn | undefined {
  const title = titles();
  const text = plainWidth(textIn(prompt));
  const goal = idOf(title.goal, everything);
  if (prompt.includes('tickets that you handed out')) {
    return goal === undefined || prompt.includes('is stuck') ? undefined : wrapUp(goal, prompt);
  }
  if (!prompt.includes('from the user')) return undefined;

  const isBegun = goal !== undefined && !calls.some(({ tool }) => tool.endsWith('add_ticket'));
  if (isBegun) {
    const usd = /\$(\d+)/.exec(text.replaceAll(',', ''))?.[1];
    if (usd === undefined) return undefined;
    return [
      deskTool('update_ticket', { id: goal, note: t('The budget is {0}.', `$${usd}`) }),
      t('The team now works with a budget of {0}.', `$${usd}`),
    ];
  }
  if (!['apron', t('apron')].some((word) => text.toLowerCase().includes(word))) return undefined;
  const step = (name: string, owner: string, after?: string): Reply => {
    const blockedBy = after && [idOf(after, everything)];
    return deskTool('add_ticket', { title: name, owner, parent: goal, blockedBy });
  };
  const body = t('The budget is {0}.', `$${firstBudget}`);
  return [
    deskTool('add_ticket', { title: title.goal, body, owner: 'chief', due: nextDay('03-01') }),
    step(title.maker, 'sourcing'),
    step(title.price, 'growth', title.maker),
    step(title.write, 'content', title.price),
    t('I have made it a goal of three tickets. I will tell you when it is ready.'),
  ];
}

/** The chief has heard how the tickets ended: it adds what is missing, or closes the goal. */
function wrapUp(goal: string, heard: string): Turn {
  const { publish } = titles();
  if (!heard.includes(publish)) {
    return [
      deskTool('add_ticket', { title: publish, owner: 'content', parent: goal }),
      t('The announcement is still a draft, so I have asked for it to be published.'),
    ];
  }
  return [
    finish(goal, t('The maker is chosen, the price is $39 and the announcement is out.')),
    t('The apron is ready to launch. One thing is yours: order it by 15 February.'),
  ];
}

function ticketTurn(id: string, request: ModelRequest): Turn | undefined {
  const title = titles();
  const isTicket = (name: string): boolean => idOf(name, request.everything) === id;
  if (isTicket(title.maker)) return makersTurn(id, request);
  if (isTicket(title.price)) {
    const summary = t('At $39, each apron leaves $18 after making and shipping.');
    return [write('output/growth/apron-price.md', summary), finish(id, summary), summary];
  }
  if (isTicket(title.write)) {
    const draft = t('Our linen apron arrives on 1 March, for $39.');
    const summary = t('The announcement is written. It is a draft, and is not published.');
    return [write('output/content/announcement.md', draft), finish(id, summary), summary];
  }
  if (!isTicket(title.publish)) return undefined;
  const plan = t("Publish the announcement of the apron on the shop's blog.");
  const summary = t("The announcement is on the shop's blog.");
  return [deskTool('request_approval', { plan }), finish(id, summary), summary];
}

function makersTurn(id: string, { prompt, everything }: ModelRequest): Turn {
  const colour =
    /(.+)\n+\[Desks\] (?:The text above is the user's answer|The user has skipped)/.exec(
      everything,
    );
  if (!colour) {
    const question = t('Which colour should the apron be?');
    const asking = deskTool('ask', { to: 'user', question, choices: [t('Natural'), t('Indigo')] });
    const waiting = t('I am waiting for the colour.');
    return prompt.includes('your ticket, id') ? [asking, waiting] : [waiting];
  }
  const [opening = ''] = t('The budget is {0}.', '\n').split('\n');
  const budget = Number.parseInt(everything.split(`${opening}$`).at(-1) ?? '') || firstBudget;
  const count = Math.floor(budget / usdPerApron);
  const summary = t(
    'A budget of {0} buys {1} aprons in {2}, at $15 each. They take two weeks to make.',
    `$${budget}`,
    count,
    colour[0].includes('has skipped') ? t('Natural') : (colour[1] ?? ''),
  );
  const order = { title: t('Order {0} aprons from the maker', count), due: nextDay('02-15') };
  return [write('output/sourcing/apron-maker.md', summary), finish(id, summary, [order]), summary];
}

function write(file: string, text: string): Reply {
  return call('Write', { file_path: file, content: `${text}\n` });
}

function finish(id: string, summary: string, nextSteps?: object[]): Reply {
  const evidence = t('Rehearsed: no real work was done.');
  return deskTool('finish_ticket', { id, evidence, summary, nextSteps, done: [summary] });
}

/** The id in the latest line such as `t1 [open, growth] TITLE`. */
function idOf(title: string, text: string): string | undefined {
  const lines = [...text.matchAll(/^(\S+) \[.*?\] (.*)$/gm)];
  return lines.findLast(([, , rest]) => rest?.startsWith(title))?.[1];
}

/** That day of the year in which 15 February next comes. */
function nextDay(monthAndDay: string): string {
  const today = dayOf(Date.now());
  return `${Number(today.slice(0, 4)) + (today.slice(5) > '02-15' ? 1 : 0)}-${monthAndDay}`;
}
