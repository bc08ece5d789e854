// Claude Code by itself, with no office: it takes each habit as it would from a real model.
import { execFile } from 'node:child_process';
import path from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { sealedEnvironment } from '../../support/claude';
import { scratchFolder } from '../../support/folder';
import {
  aside,
  inBackground,
  inParallel,
  inTwoParts,
  overloaded,
  rateLimited,
  unruly,
} from '../../support/habits';
import { call, startModel, type TestScript } from '../../support/office';

/** Says "Go", and keeps the input open until as many turns have ended. */
async function converse(script: TestScript, turns = 1) {
  using scratch = scratchFolder({ 'shop/a.txt': 'apron', 'shop/b.txt': 'bowl' });
  const model = await startModel((request) => (request.tools.length ? script(request) : 'Aside'));
  const env = sealedEnvironment(path.join(scratch.path, 'home'), model.url);
  const flags = `-p --verbose --input-format=stream-json --output-format=stream-json
    --include-partial-messages --permission-mode=default --tools=Read,Bash`.split(/\s+/);
  const cwd = path.join(scratch.path, 'shop');
  const running = promisify(execFile)(env.DESKS_CLAUDE, flags, { cwd, env, timeout: 60_000 });
  const { stdin, stdout } = running.child;
  let output = '';
  stdout!.on('data', (chunk) => {
    output += chunk;
    if (output.split('"type":"result"').length > turns) stdin!.end();
  });
  stdin!.write(`${JSON.stringify({ type: 'user', message: { role: 'user', content: 'Go' } })}\n`);
  await running.finally(model.close);

  const events = output
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const ofType = (wanted: string) => events.filter(({ type }) => type === wanted);
  return {
    ofType,
    said: ofType('assistant').flatMap(({ message }) => message.content),
    results: ofType('result').map(({ result }) => result),
    requests: model.requests.filter(({ tools }) => tools.length),
  };
}

const read = (file: string) => call('Read', { file_path: file });

test('thinking, parallel calls and text around them arrive whole from a slow stream', async () => {
  const { said, requests, ofType, results } = await converse(({ calls }) => {
    if (calls.length > 0) return 'Both are read.';
    const talk = { thinking: 'Two files.', text: '읽어 볼게요 🍵', textAfter: 'One moment.' };
    return { ...inParallel(read('a.txt'), read('b.txt')), ...talk, pauseMs: 10 };
  });

  expect(said).toMatchObject([
    { thinking: 'Two files.' },
    { text: '읽어 볼게요 🍵' },
    { name: 'Read' },
    { name: 'Read' },
    { text: 'One moment.' },
    { text: 'Both are read.' },
  ]);
  const pieces = ofType('stream_event').flatMap(({ event }) => event.delta?.text ?? []);
  expect(pieces.slice(0, 2)).toEqual(['읽어', ' 볼']);
  expect(requests).toHaveLength(2);
  expect(requests[1]!.calls.map(({ text }) => text).join()).toMatch(/apron[^]*bowl/);
  expect(JSON.parse(requests[1]!.raw).messages).toContainEqual({
    role: 'assistant',
    content: expect.arrayContaining([expect.objectContaining({ thinking: 'Two files.' })]),
  });
  expect(results).toEqual(['Both are read.']);
});

test('after a max_tokens stop the model is asked for the rest, which alone is the result', async () => {
  const { requests, results } = await converse((request) => inTwoParts(request, 'Once', ' upon'));

  expect(requests).toMatchObject([
    { prompt: 'Go', cutOffText: undefined },
    { prompt: 'Go', cutOffText: 'Once' },
  ]);
  expect(results.map((text) => text.trim())).toEqual(['upon']);
});

test('the end of a background command starts a turn after the answer', async () => {
  const { results } = await converse(({ prompt, calls }) => {
    if (prompt !== 'Go') return 'It has ended.';
    return calls.length > 0 ? 'The answer.' : inBackground('sleep 2');
  }, 2);

  expect(results).toEqual(['The answer.', 'It has ended.']);
});

test('a 429 and a 529 are announced, and tried again', async () => {
  const replies = [rateLimited, overloaded, 'At last.'];
  const { ofType, results } = await converse(() => replies.shift());

  expect(ofType('system').filter(({ subtype }) => subtype === 'api_retry')).toMatchObject([
    { error_status: 429, error: 'rate_limit' },
    { error_status: 529, error: 'overloaded' },
  ]);
  expect(results).toEqual(['At last.']);
});

test('a script that is put through every habit sees only its own steps', async () => {
  const seen: string[][] = [];
  const script: TestScript = ({ prompt, calls }) => {
    seen.push([prompt, ...calls.map(({ input }) => String(input.file_path))]);
    return calls.length > 0 ? 'It says apron, I see.' : read('a.txt');
  };
  const { said, requests } = await converse(unruly(script, { chance: 1 }));

  expect(seen).toEqual([['Go'], ['Go', expect.stringContaining('a.txt')]]);
  expect(requests.length).toBeGreaterThanOrEqual(6);
  expect(said.flatMap(({ name }) => name ?? [])).toEqual(['Bash', 'Read', 'Read']);
  const answer = said.flatMap(({ text }) => (text && !text.includes(aside) ? text : []));
  expect(answer.join('')).toBe('It says apron, I see.');
});
