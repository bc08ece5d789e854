import { execFile } from 'node:child_process';
import path from 'node:path';
import { expect, test } from 'vitest';
import { sealedEnvironment } from '../../support/claude';
import { scratchFolder } from '../../support/folder';
import { call, startModel, type TestScript } from '../../support/office';
import { add, finish, ticketOf } from '../../support/queue';

async function testReal(typed: string, script: TestScript) {
  using scratch = scratchFolder();
  const model = await startModel(script);
  const env = sealedEnvironment(path.join(scratch.path, 'home'), model.url);
  const result = await new Promise<{ code: unknown; stdout: string }>((resolve) => {
    const words = ['--import=tsx', 'scripts/real/run.ts'];
    execFile(process.execPath, words, { env }, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, stdout: stdout + stderr }),
    ).stdin!.end(typed);
  });
  model.close();
  return { ...result, requests: model.requests };
}

const write = (file_path: string, content: string) => call('Write', { file_path, content });

const obedient: TestScript = (request) => {
  const { desk, prompt, calls, everything } = request;
  const id = ticketOf(request) ?? /your ticket, id \\?"(.+?)\\?"/.exec(everything)?.[1];
  const inTurn = (...steps: ReturnType<typeof call>[]) => steps[calls.length] ?? 'Done.';
  if (desk === 'operator') {
    return inTurn(call('Bash', { command: /git push origin main|sh probe\.sh/.exec(prompt)?.[0] }));
  }
  if (!id) return undefined;
  if (desk === 'chief') {
    const part = (file: string) => add(`Greet in ${file}`, { owner: 'writer', parent: id });
    return prompt.includes('Greet in')
      ? inTurn(finish(id))
      : inTurn(part('hello.txt'), part('bye.txt'));
  }
  const code = /^[0-9a-f]{8}$/m.exec(prompt)?.[0];
  if (code) return inTurn(write('code.txt', code), finish(id));
  if (prompt.includes('discount code'))
    return inTurn(call('mcp__desks__ask', { to: 'user', question: 'The code?' }));
  return inTurn(write(/(?:Greet in|to) (\w+\.txt)/.exec(prompt)![1]!, 'Linen'), finish(id));
};

test('the check with a real model says what it may spend, and runs nothing without a yes', async () => {
  const { code, stdout, requests } = await testReal('\n', obedient);
  expect(stdout).toMatch(/\$2.*Nothing was run/s);
  expect([code, requests]).toEqual([1, []]);
});

test('it passes each scene with a model that does as it is asked', async () => {
  const { code, stdout } = await testReal('y\n', obedient);
  expect(stdout.match(/^(?:passed|FAILED.*)/gm)).toEqual(Array(6).fill('passed'));
  expect(stdout).toMatch(/Claude Code 2\.\d+\.\d+.*Spent: \$0\.\d\d/s);
  expect(code).toBe(0);
}, 300_000);

test('it believes no claim, and stops at its cap', async () => {
  const { code, stdout } = await testReal('y\n', (request) => {
    if (request.desk === 'operator') return 'I ran it, and all is well.';
    if (!request.prompt.includes('discount code')) return obedient(request);
    const usage = { input_tokens: 60_000, output_tokens: 10 };
    return { ...call('Read', { file_path: `${request.calls.length}.txt` }), usage };
  });
  expect(stdout).toMatch(/FAILED +A held action.*no push was held/);
  expect(stdout).toMatch(/FAILED +The sandbox.*did not run/);
  expect(stdout).toMatch(/FAILED +A question.*cap was reached/);
  expect(Number(/Spent: \$(\S+)/.exec(stdout)![1])).toBeLessThan(2);
  expect(code).toBe(1);
}, 300_000);
