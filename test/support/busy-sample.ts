import { layOutSample } from '../../scripts/sample';
import { writeFiles } from './folder';

const jobs = { 'weekly-summary': { desk: 'chief', prompt: 'Sum up the week in five lines.' } };

/** The sample team, with tickets whose lines lead the rehearsal through a check, the gate and a delegation. */
export async function layOutBusySample(folder: string) {
  await layOutSample(folder);
  writeFiles(folder, {
    '.claude/desks.json': JSON.stringify({ handoff: { budget: 2000 }, jobs }),
    'ops/results/review.md':
      'The announcement reads well, but it never says whether hojicha has caffeine.\n',
    'queue/t1-get-quotes-from-hojicha-suppliers.md': `---
id: t1
title: Get quotes from hojicha suppliers
status: open
priority: high
done_when: Three quotes are compared for the amount that we expect to sell
check: git grep --no-index -h Quote output/sourcing/quotes.md
---

- ask growth: How many tins of hojicha do you expect to sell a month?
`,
    'queue/t2-announce-the-new-hojicha.md': `---
id: t2
title: Announce the new hojicha
status: open
owner: content
blocked_by: [t1]
done_when: The post is approved, and someone outside the team has been asked to read it
---

- request approval: Publish the post "Hojicha is here" on the shop's blog at 9:00 tomorrow.
- delegate: Read the hojicha announcement as a new customer would, and say what is unclear.
`,
  });
}
