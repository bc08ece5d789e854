import { once } from 'node:events';
import { utimesSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { json } from 'node:stream/consumers';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { messageFor } from '../../../src/features/job/webhook';
import { call, fakeClock, openTeam } from '../../support/fake/office';
import { agent } from '../../support/folder';

const config = (jobs: object) => ({ '.claude/desks.json': JSON.stringify({ jobs }) });
const job = (more: object) => ({ desk: 'chief', prompt: 'Sum up.', ...more });
const longAgo = new Date(Date.now() - 40 * 86_400_000);

/** A webhook on this machine that takes messages at one path. */
async function listen(accepted: string) {
  const heard: string[] = [];
  const server = createServer(async (request, response) => {
    heard.push(((await json(request)) as { text: string }).text);
    response.writeHead(request.url === accepted ? 200 : 404).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const address = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { heard, address, [Symbol.asyncDispose]: () => server[Symbol.asyncDispose]() };
}

test('the webhook hears of a stale desk, a gated action and the job that timed out on it', async () => {
  using clock = fakeClock();
  await using receiver = await listen('/secret');
  const { heard, address } = receiver;
  await using team = await openTeam({
    files: {
      ...agent('chief'),
      ...config({ '<!channel>': job({ tools: ['Bash'], timeoutMinutes: 0.2 }) }),
      'desks/chief/HANDOFF.md': '# Old\n',
    },
    script: () => call('Bash', { command: 'git push origin main' }),
  });
  utimesSync(path.join(team.folder, 'desks/chief/HANDOFF.md'), longAgo, longAgo);

  expect(await team.run(['webhook', 'set', 'ftp://127.0.0.1/secret'])).toMatchObject({ code: 2 });
  await team.desks('webhook', 'set', `${address}/revoked`);
  expect((await team.run(['webhook', 'test'])).stderr).toMatch(
    /^desks: The webhook at [\d.:]+ answered with status 404\.\n$/,
  );
  await team.desks('webhook', 'set', `${address}/secret\r\n`);
  await team.desks('up');

  const run = team.run(['run', '<!channel>']);
  await expect.poll(() => team.desks('gate', 'list')).toHaveLength(1);
  await clock.advance(13_000);
  expect((await run).stderr).toMatch(/timed out.*waiting for you: Push/);
  await expect
    .poll(() => heard.join('\n'))
    .toContain('The job "&lt;!channel&gt;" did not succeed: timed out.');
  expect(heard.join('\n')).toContain('chief has not updated its handoff for 40 days.');
  expect(heard.join('\n')).toContain('Needs you: chief: ');
  expect(heard.join('\n')).not.toContain('origin main');
  expect(await team.desks('gate', 'list')).toEqual([]);
});

test.each(['', '/', '/slack'])("Discord's address works with %j at its end", async (end) => {
  await using discord = await listen('/api/webhooks/123/to-ken/slack?thread_id=4');
  await using team = await openTeam({});
  await team.desks(
    'webhook',
    'set',
    `${discord.address}/api/webhooks/123/to-ken${end}?thread_id=4`,
  );
  expect(await team.desks('webhook', 'test')).toEqual({ ok: true });
});

test('a message fits Discord, accounts for every line, and mentions nobody', () => {
  const unit = fc.constantFrom('a', '&', '🍵', '@everyone', '[a](b)', '<!here>', '\n');
  const lines = fc.array(fc.string({ unit, maxLength: 400, size: 'max' }), {
    maxLength: 40,
    size: 'max',
  });
  fc.assert(
    fc.property(lines, (given) => {
      const { text } = messageFor('/shop', given);
      const more = Number(/\n…and (\d+) more\.$/.exec(text)?.[1] ?? 0);
      expect(text.length).toBeLessThanOrEqual(2000);
      expect(text.split('\n• ').length - 1 + more).toBe(given.length);
      expect(text).not.toMatch(/@everyone|\]\(|<!/);
    }),
  );
});
