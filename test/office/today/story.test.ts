import { config } from '@vscode/l10n';
import { afterEach, expect, test } from 'vitest';
import { layOutSample } from '../../../scripts/sample';
import { translationsInto } from '../../../scripts/translations';
import type { Need } from '../../../src/core/needs/need';
import { answerNeed } from '../../../src/core/needs/operations';
import { send } from '../../../src/core/exchange/operations';
import { tourScript } from '../../../src/features/rehearsal/tour';
import { lastWordOf } from '../../../src/features/today/last-word';
import { showStatus } from '../../../src/features/today/operations';
import { openTeam } from '../../support/fake/office';
import { tourLines } from '../../support/story';

afterEach(() => config({ contents: {} }));

test.each([
  [undefined, 'order it by 15 February'],
  ['ko', '2월 15일까지 주문'],
  ['ja', '2月15日までの発注'],
] as const)(
  "a goal ends with the chief's summary and the user's dated task, after two interruptions (%s)",
  async (language, lastWord) => {
    await using team = await openTeam({ script: tourScript, trust: ['--edits'] });
    await layOutSample(team.folder, language);
    await team.desks('up');
    if (language) config({ contents: Object.fromEntries(translationsInto(language)) });
    const interruptions: Need[] = [];
    (await team.office()).needs.on('added', (need) => interruptions.push(need));
    const office = await team.connect();
    const status = () => office.call(showStatus, {});
    const chiefSays = () => lastWordOf(team.folder, 'chief', 0)?.text;
    const { goal, budget } = tourLines(language);

    await office.call(send, { to: 'chief', text: goal });
    await expect.poll(() => interruptions).toMatchObject([{ kind: 'question', desk: 'sourcing' }]);
    await expect.poll(status).toMatchObject({ goals: [{ done: 0, total: 3 }], working: [] });
    await office.call(send, { to: 'chief', text: budget });
    await expect.poll(chiefSays).toContain('$600');

    const [{ id, questions }] = interruptions as [Need];
    const answers = { [questions![0]!.question]: 'Teal' };
    await office.call(answerNeed, { id, choice: 'approve', answers });
    await expect.poll(() => interruptions[1]).toMatchObject({ kind: 'gate', desk: 'content' });
    await office.call(answerNeed, { id: interruptions[1]!.id, choice: 'approve' });

    await expect.poll(chiefSays).toContain(lastWord);
    const { needs, done, goals } = await status();
    expect(needs).toMatchObject([
      { wants: 'task', title: expect.stringContaining('40'), due: expect.stringMatching(/02-15$/) },
    ]);
    expect(done.map(({ desk }) => desk).sort()).toEqual([
      'chief',
      'content',
      'content',
      'growth',
      'sourcing',
    ]);
    expect(done.find(({ desk }) => desk === 'sourcing')).toMatchObject({
      outcome: expect.stringMatching(/\$600.*Teal/),
      files: expect.arrayContaining(['output/sourcing/apron-maker.md']),
    });
    expect([goals, interruptions.length]).toEqual([[], 2]);
  },
);
