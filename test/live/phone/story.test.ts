import { cpSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { services } from '../../../src/features/phone/channel';
import { tourScript } from '../../../src/features/rehearsal/tour';
import { openTeam } from '../../support/office';
import { startStandIn } from '../../support/phone';
import { tourLines } from '../../support/story';

test.each(services)(
  'a goal is carried from the phone alone, with no editor (%s)',
  { timeout: 600_000 },
  async (service) => {
    const env = { DESKS_LINGER_SECONDS: '2' };
    await using team = await openTeam({ script: tourScript, trust: ['--edits'], env });
    cpSync('sample', team.folder, { recursive: true });
    using phone = await startStandIn(service, team.env.DESKS_HOME);
    const next = (words: string) => phone.next(words, 180_000);
    const { goal, budget } = tourLines();

    const stdin = `${phone.tokens.join('\r\n')}\r\n`;
    const { stdout, stderr } = await team.run(['phone', 'connect', service], { stdin });
    expect(stderr).toContain('These will leave this computer');
    phone.write(/\d{5} \d{5}/.exec(stdout)![0]);
    await next('Connected to 우리 team.');
    // Longer than an office stays with no client and the team not started.
    await delay(4000);

    phone.write('Go');
    await next('The team is started.');
    phone.write(goal);
    await next('I have made it a goal of three tickets.');
    const question = await next('Which colour should the apron be?');
    expect(question.buttons.map(({ label }) => label)).toEqual(['Natural', 'Indigo', 'Skip']);
    phone.write(budget);
    await next('The team now works with a budget of $600.');
    phone.write('Teal', { replyTo: question });
    phone.press(await next("Publish the announcement of the apron on the shop's blog."), 'Approve');

    const { text } = await next('Goal finished: Launch a linen apron by March');
    expect(text).toContain('The maker is chosen, the price is $39 and the announcement is out.');
    expect(text).toContain('A budget of $600 buys 40 aprons in Teal');
    await next('One thing is yours: order it by 15 February.');
    await next('Order 40 aprons from the maker · your task · due');
    expect(team.read('output/sourcing/apron-maker.md')).toContain('Teal');
    expect([phone.saying('Goal finished').length, phone.faults]).toEqual([1, []]);

    const holders = (root: string) =>
      readdirSync(root, { recursive: true, withFileTypes: true })
        .filter((entry) => entry.isFile())
        .map(({ parentPath, name }) => path.join(parentPath, name))
        .filter((file) => phone.tokens.some((token) => readFileSync(file).includes(token)));
    await team.desks('down');
    const kept = [...holders(team.folder), ...holders(team.env.DESKS_HOME)];
    expect(kept.map((file) => path.basename(path.dirname(file)))).toEqual(['phones']);
    await team.desks('phone', 'disconnect');
    await team.desks('down');
    expect(holders(team.env.DESKS_HOME)).toEqual([]);
  },
);
