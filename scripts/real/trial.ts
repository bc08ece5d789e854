import { execFile, execFileSync } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import type { Need } from '../../src/core/needs/need';
import { root } from '../project';

export const capUsd = 2;
/** The calls that are in flight when a cap is reached still finish. */
const pausesAtUsd = 1.6;
const sceneLimitMs = 5 * 60_000;

/** Why a scene did not go as it should, in words for a bug report. */
class Failure extends Error {}

export function expectThat(isSo: unknown, otherwise: string): asserts isSo {
  if (!isSo) throw new Failure(otherwise);
}

/** A throwaway team on the user's own Claude Code, with private state of its own. */
export class Trial {
  private readonly scratch = realpathSync(mkdtempSync(path.join(tmpdir(), 'desks-real-')));
  readonly folder = path.join(this.scratch, 'shop');
  readonly remote = path.join(this.scratch, 'remote.git');

  constructor(model: string) {
    const desk = (name: string, role: string, tools: string, body: string): void =>
      this.write(
        `.claude/agents/${name}.md`,
        `---\nname: ${name}\ndescription: ${body}\nmodel: ${JSON.stringify(model)}\ntools: ${tools}\ndesk:\n  role: ${role}\n---\n${body} Be brief.\n`,
      );
    desk('chief', 'chief', 'Read', 'Splits goals into tickets for the other desks.');
    desk('writer', 'member', 'Read, Write', 'Writes short texts to files.');
    desk('operator', 'member', 'Read, Bash', 'Runs the commands that it is given.');
    this.write('.claude/desks.json', JSON.stringify({ budget: { teamDailyUsd: pausesAtUsd } }));
    this.git('init', '--initial-branch=main');
    this.git('init', '--bare', this.remote);
    this.git('remote', 'add', 'origin', this.remote);
    this.git('add', '.');
    this.git(
      '-c',
      'user.name=Desks',
      '-c',
      'user.email=desks@example.com',
      'commit',
      '--no-verify',
      '--no-gpg-sign',
      '-m',
      'A team',
    );
  }

  /** Runs the CLI, and gives what it printed, also where its answer is no. */
  desks<Result>(...words: string[]): Promise<Result> {
    const command = [path.join(root, 'dist/cli.js'), '--json', ...words];
    const env = { ...process.env, DESKS_HOME: path.join(this.scratch, 'state') };
    return new Promise((resolve, reject) => {
      execFile(process.execPath, command, { cwd: this.folder, env }, (error, stdout, stderr) => {
        if (error && (error.code !== 1 || stdout === ''))
          reject(new Failure(`desks ${words[0] ?? ''}: ${(stderr || stdout).trim()}`));
        else resolve(JSON.parse(stdout) as Result);
      });
    });
  }

  async spentUsd(): Promise<number> {
    // A daily cap starts anew at midnight.
    return (await this.desks<{ totalUsd: number }>('cost', '--days', '2')).totalUsd;
  }

  async refuseIfSpent(): Promise<void> {
    expectThat((await this.spentUsd()) < pausesAtUsd, 'The cap was reached.');
  }

  waiting(): Promise<Need[]> {
    return this.desks('gate', 'list');
  }

  /** Waits until `look` gives something. Whatever waits for the user meanwhile is a failure. */
  async until<Found>(what: string, look: () => Promise<Found | undefined | false>): Promise<Found> {
    const deadline = Date.now() + sceneLimitMs;
    for (;;) {
      const [unexpected] = await this.waiting();
      const found = await look();
      if (found) return found;
      expectThat(!unexpected, `Before ${what}, the user was asked: ${unexpected?.title ?? ''}`);
      expectThat(Date.now() < deadline, `Five minutes passed before ${what}.`);
      await this.refuseIfSpent();
      await delay(500);
    }
  }

  git(...words: string[]): string {
    return execFileSync('git', words, { cwd: this.folder, encoding: 'utf8', stdio: 'pipe' });
  }

  write(file: string, text: string): void {
    mkdirSync(path.dirname(path.join(this.folder, file)), { recursive: true });
    writeFileSync(path.join(this.folder, file), text);
  }

  read(file: string): string {
    const whole = path.resolve(this.folder, file);
    return existsSync(whole) ? readFileSync(whole, 'utf8') : '';
  }

  async end(): Promise<void> {
    await this.desks('down');
    rmSync(this.scratch, { recursive: true, force: true, maxRetries: 5 });
  }
}
