// `npm run test:real` plays a few scenes on the user's own Claude Code and a real model.
import { homedir, release } from 'node:os';
import { createInterface } from 'node:readline';
import { parseArgs } from 'node:util';
import { version } from '../../package.json';
import { messageOf } from '../../src/base/errors';
import { gist } from '../../src/base/excerpt';
import { maskKeysIn } from '../../src/base/keys';
import type { Row } from '../../src/features/queue';
import { scenes } from './scenes';
import { capUsd, Trial } from './trial';

const { model } = parseArgs({ options: { model: { type: 'string', default: 'sonnet' } } }).values;

async function isAgreed(): Promise<boolean> {
  process.stdout.write(
    `This plays ${Object.keys(scenes).length} scenes with your own Claude Code and the model "${model}", in a throwaway folder.\n` +
      `It counts against your plan or API key, and stops before $${capUsd} by Claude Code's own estimate.\nGo on? [y/N] `,
  );
  for await (const line of createInterface(process.stdin)) return /^y(es)?$/i.test(line.trim());
  return false;
}

/** Gives what went wrong, if anything. What a failed scene leaves must not disturb the next. */
async function play(
  trial: Trial,
  scene: (trial: Trial) => Promise<void>,
): Promise<string | undefined> {
  try {
    await trial.refuseIfSpent();
    await trial.desks('up');
    await scene(trial);
    return undefined;
  } catch (error) {
    await trial.desks('down');
    for (const { id } of await trial.desks<Row[]>('queue', 'list', '--status', 'unfinished'))
      await trial.desks('queue', 'move', id, 'dropped');
    return gist(maskKeysIn(messageOf(error), []).replaceAll(homedir(), '~'), 300);
  }
}

async function playAll(trial: Trial): Promise<string> {
  await trial.desks('trust', '--autonomous');
  const { selected } = await trial.desks<{ selected?: { version: string } | null }>('doctor');
  const lines = [
    `Desks ${version}, Claude Code ${selected?.version ?? 'not found'}, model ${model}`,
    `${process.platform} ${release()} ${process.arch}, Node ${process.versions.node}`,
  ];
  for (const [name, scene] of Object.entries(scenes)) {
    console.log(`${name}…`);
    const start = Date.now();
    const failure = await play(trial, scene);
    const seconds = Math.round((Date.now() - start) / 1000);
    lines.push(
      `${failure ? 'FAILED' : 'passed'}  ${name} (${seconds} s)${failure ? `: ${failure}` : ''}`,
    );
    if (failure) process.exitCode = 1;
  }
  return [...lines, `Spent: $${(await trial.spentUsd()).toFixed(2)}`].join('\n');
}

if (await isAgreed()) {
  const trial = new Trial(model);
  process.once('SIGINT', () => void trial.end().finally(() => process.exit(130)));
  try {
    const report = await playAll(trial);
    console.log(`\nThe report, to paste into a bug:\n\n\`\`\`\n${report}\n\`\`\``);
  } finally {
    await trial.end();
  }
} else {
  console.log('\nNothing was run.');
  process.exitCode = 1;
}
