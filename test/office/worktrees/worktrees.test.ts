import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import type { Script } from '../../../src/agents/claude/scripted/model';
import { call, latch, openTeam } from '../../support/fake/office';
import { agent, type Files } from '../../support/folder';
import { finish, needsOf, openings, statusOf, ticket, ticketOf } from '../../support/queue';
import { allowBash, committed, doing, isolated, run } from '../../support/worktrees';

const soon = { timeout: 30_000 };
const owned = (id: string, desk = 'a', check?: string) =>
  ticket(id, `status: open\nowner: ${desk}${check ? `\ncheck: ${check}` : ''}`);

async function codeTeam(files: Files, script: Script) {
  const base = { ...isolated('a'), ...allowBash, 'app.js': 'one\n', 'notes.md': 'notes\n' };
  const team = await openTeam({ files: { ...base, ...files }, trust: ['--edits'], script });
  const git = committed(team.folder, team.home);
  const worktrees = () => team.desks('worktrees');
  return Object.assign(team, {
    git,
    worktrees,
    until: (id: string, status: string) => expect.poll(() => statusOf(team, id), soon).toBe(status),
    /** Nothing is left of any worktree or its branch. */
    async untilCleared() {
      await expect.poll(worktrees, soon).toEqual([]);
      expect([git('worktree', 'list').split('\n').length, git('branch')]).toEqual([1, '* main']);
    },
    /** What the desks' tools answered. */
    results: () => team.requests.flatMap(({ calls }) => calls.at(-1)?.text ?? []).join('\n'),
  });
}

/** Like `script`, but a desk waits before it finishes a ticket, until `count` have come so far. */
function together(count: number, script: Script): Script {
  const waiting = new Set<string>();
  const all = latch();
  return async (request) => {
    const reply = await script(request);
    if (!JSON.stringify(reply).includes('finish_ticket')) return reply;
    if (waiting.add(ticketOf(request)!).size === count) all.open();
    await all.opened;
    return reply;
  };
}

describe('tickets in worktrees', { timeout: 90_000 }, () => {
  test('three at once end merged and checked, a conflict goes back to its desk, and each can be undone', async () => {
    const steps = {
      T1: [run('echo 1 > one.js; echo from-a >> app.js')],
      T2: [run('echo 2 > two.js; echo from-b >> app.js')],
      T3: [run('test ! -e one.js && echo 3 > three.js')],
    };
    const files = {
      ...{ ...isolated('b'), ...isolated('c') },
      ...owned('T1', 'a', 'test -f one.js && test -f .git'),
      ...owned('T2', 'b', 'test -f two.js && test -f .git'),
      ...owned('T3', 'c', 'test -f three.js && test -f .git'),
    };
    const resolve = String.raw`printf 'one\nfrom-a\nfrom-b\n' > app.js`;
    await using team = await codeTeam(files, together(3, doing(steps, resolve)));
    team.write({ 'notes.md': 'my draft\n' });
    await team.desks('up');
    for (const id of ['T1', 'T2', 'T3']) await team.until(id, 'done');
    await team.untilCleared();

    expect(await team.desks('queue', 'list')).toMatchObject(Array(3).fill({ proof: 'verified' }));
    expect(team.results()).toMatch(/could not be merged.*app\.js/s);
    expect(team.git('show', 'HEAD:app.js')).toBe('one\nfrom-a\nfrom-b');
    expect(team.git('status', '--short')).toBe(
      ' M notes.md\n?? .claude/settings.local.json\n?? queue/',
    );
    expect(team.read('notes.md')).toBe('my draft\n');

    const [change, ...more] = await team.desks('changes', 'T2');
    expect([change.files, more]).toEqual([
      [
        { path: 'app.js', change: 'edited' },
        { path: 'two.js', change: 'added' },
      ],
      [],
    ]);
    await team.desks('undo', change.id);
    expect([team.read('app.js'), team.has('two.js'), team.has('one.js')]).toEqual([
      'one\nfrom-a\n',
      false,
      true,
    ]);
  });

  test('work whose check fails, or that leaves conflict markers, stays out of the folder', async () => {
    const script: Script = (request) => {
      const id = ticketOf(request);
      if (!id || request.calls.length > 3) return 'Done.';
      if (request.calls.length === 0) return run('echo broken > app.js');
      if (id === 'T2' && request.calls.length === 1) {
        team.write({ 'app.js': 'mine\n' });
        team.git('commit', '-am', 'Mine');
      }
      return finish(id);
    };
    await using team = await codeTeam(owned('T1', 'a', 'grep -q one app.js'), script);
    await team.desks('up');
    await team.until('T1', 'blocked');
    expect(team.read('app.js')).toBe('one\n');
    team.write(owned('T2'));
    await expect.poll(() => team.read('queue/T2.md'), soon).toContain('status: blocked');
    expect([team.read('app.js'), team.git('log', '-1', '--format=%s')]).toEqual(['mine\n', 'Mine']);
    expect(await team.worktrees()).toHaveLength(2);
  });

  test('what a check writes is kept aside, also when it fails', async () => {
    const check = 'touch out.log junk.txt; echo x >> notes.md; test -f new.js';
    const steps = [run('echo two >> app.js'), finish('T1'), run('touch new.js')];
    const files = { '.gitignore': '*.log\n', ...owned('T1', 'a', check) };
    await using team = await codeTeam(files, doing({ T1: steps }));
    await team.desks('up');
    await team.until('T1', 'done');
    await team.untilCleared();

    expect((await team.desks('changes', 'T1'))[0].files).toEqual([
      { path: 'app.js', change: 'edited' },
      { path: 'new.js', change: 'added' },
    ]);
    const [, spare] = /which were left out: 3\. .* in (.*)/.exec(team.read('queue/T1.md'))!;
    expect(readFileSync(path.join(spare!, 'notes.md'), 'utf8')).toBe('notes\nx\n');
  });

  test('a commit that is made during the check is checked too', async () => {
    await using team = await codeTeam({}, doing({ T1: [run('touch new.js')] }));
    const [began, goOn] = ['began', 'go-on'].map((name) => path.join(team.home, name));
    const check = `touch ${began}; until test -e ${goOn}; do sleep 0.1; done; grep -q one app.js`;
    team.write(owned('T1', 'a', check));
    await team.desks('up');
    await expect.poll(() => existsSync(began!), soon).toBe(true);
    team.write({ 'app.js': 'mine\n' });
    team.git('commit', '-am', 'Mine');
    writeFileSync(goOn!, '');
    await team.until('T1', 'blocked');
    expect([team.has('new.js'), team.git('log', '-1', '--format=%s')]).toEqual([false, 'Mine']);
  });

  test('a merge waits for edits in its way, and goes on by itself with no model call', async () => {
    await using team = await codeTeam(
      owned('T1', 'a', 'test -f new.js'),
      doing({ T1: [run('echo two >> app.js; touch new.js')] }),
    );
    team.write({ 'app.js': 'my draft\none\n' });
    await team.desks('up');
    await team.until('T1', 'blocked');
    expect([team.read('app.js'), team.has('new.js')]).toEqual(['my draft\none\n', false]);
    expect(await team.worktrees()).toMatchObject([
      { state: 'waiting', reason: expect.stringContaining('app.js') },
    ]);

    team.git('commit', '-am', 'Mine');
    await team.until('T1', 'done');
    expect(team.read('app.js')).toBe('my draft\none\ntwo\n');
    expect(openings(team.requests)).toHaveLength(1);
    expect((await team.desks('changes', 'T1'))[0].files).toHaveLength(2);
    await team.untilCleared();
  });

  test('it waits for its own branch and for a deleted file, and commits those edits when told to', async () => {
    const script = doing({ T1: [run('echo two >> app.js')] });
    await using team = await codeTeam(owned('T1'), (request) => {
      if (ticketOf(request) && request.calls.length === 1) team.git('switch', '-c', 'other');
      return script(request);
    });
    await team.desks('up');
    await team.until('T1', 'blocked');
    await team.desks('down');
    expect(team.read('queue/T1.md')).toContain('the branch main');
    team.git('switch', 'main');
    rmSync(path.join(team.folder, 'app.js'));
    const refused = await team.run(['--json', 'worktrees', 'merge', 't1']);
    expect([refused.code, JSON.parse(refused.stdout).edits, team.has('app.js')]).toEqual([
      1,
      ['app.js'],
      false,
    ]);

    team.write({ 'app.js': 'zero\none\n', 'notes.md': 'draft\n' });
    expect(await team.desks('worktrees', 'merge', 'T1', '--commit-edits')).toMatchObject({
      isMerged: true,
    });
    expect([team.read('app.js'), team.git('diff', '--name-only')]).toEqual([
      'zero\none\ntwo\n',
      'notes.md',
    ]);
    expect(await team.desks('queue', 'list')).toMatchObject([
      { status: 'done', proof: 'unverified' },
    ]);
  });

  test('a merge that was killed after some of its files is finished once the lock is gone', async () => {
    await using team = await codeTeam(
      owned('T1'),
      doing({ T1: [run('echo two >> app.js; echo n > new.js; echo l > last.js')] }),
    );
    team.write({ '.git/index.lock': '' });
    await team.desks('up');
    await team.until('T1', 'blocked');
    expect(team.read('queue/T1.md')).toContain('index.lock');
    await team.crash();
    team.write({ 'app.js': 'one\ntwo\n', 'new.js': 'n\n' });
    rmSync(path.join(team.folder, '.git/index.lock'));
    await team.until('T1', 'done');
    await team.untilCleared();
    expect([team.git('diff', 'HEAD'), team.read('last.js')]).toEqual(['', 'l\n']);
  });

  test('after a crash the desk goes on in its worktree, and Ask for Changes gets a new one', async () => {
    const written = latch();
    let round = 0;
    await using team = await codeTeam(owned('T1'), (request) => {
      if (!ticketOf(request)) return 'Noted.';
      if (request.calls.length === 0) return run(`echo ${++round} >> app.js`);
      if (round > 1) return request.calls.length === 1 ? finish('T1') : 'Done.';
      written.open();
      return new Promise(() => undefined);
    });
    await team.desks('up');
    await written.opened;
    await team.crash();
    expect(team.read('app.js')).toBe('one\n');
    await team.until('T1', 'done');
    await team.untilCleared();
    const changes = await team.desks('changes', 'T1');
    expect(changes).toMatchObject([{ files: [{ path: 'app.js' }] }]);
    await team.desks('revise', changes[0].id, 'More');
    await expect.poll(() => team.read('app.js'), soon).toBe('one\n1\n2\n3\n');
    await team.untilCleared();
  });

  test('a dropped ticket keeps its work until it is merged or discarded', async () => {
    const commands: Record<string, string> = {
      T1: 'echo 1 > one.js',
      T2: 'mkdir out; echo 2 > out/report.md',
      T3: 'true',
    };
    const files = { ...owned('T1'), ...owned('T2'), ...owned('T3'), '.gitignore': 'out/\n' };
    await using team = await codeTeam(files, (request) => {
      const id = ticketOf(request);
      const drop = call('mcp__desks__update_ticket', { id, status: 'dropped', reason: 'No' });
      return (id && [run(commands[id]!), drop][request.calls.length]) || 'Done.';
    });
    await team.desks('up');
    await team.until('T3', 'dropped');
    await expect.poll(team.worktrees, soon).toMatchObject([
      { ticket: 'T1', state: 'unmerged' },
      { ticket: 'T2', state: 'unmerged' },
    ]);
    const notices = (await needsOf(team)).filter(({ title }) => title.includes('not merged'));
    expect([notices.length, team.has('one.js')]).toEqual([2, false]);
    await team.desks('gate', 'approve', notices[0]!.id);
    await team.desks('worktrees', 'discard', 'T2');
    await team.untilCleared();
    expect([team.read('one.js'), team.has('out'), await team.desks('changes', 'T2')]).toEqual([
      '1\n',
      false,
      [],
    ]);
  });

  test('it has the files that .worktreeinclude names, and ignored work is not lost', async () => {
    const files = {
      ...owned('T1', 'a', 'test -f .env && test -f draft.md && test ! -e secret.key'),
      ...{
        '.gitignore': '.env\n*.key\nout/\n',
        '.env': 'A=1\n',
        'secret.key': 'k',
        'out/old.md': 'mine\n',
      },
      '.worktreeinclude': '\uFEFF# Settings\r\n\r\n.env\r\ndraft.md\r\n',
    };
    const command =
      'mkdir out; echo new > out/new.md; echo theirs > out/old.md; git add -A; git -c user.name=a -c user.email=a@b commit -qm All';
    await using team = await codeTeam(files, doing({ T1: [run(command)] }));
    team.write({ 'draft.md': 'draft\n' });
    await team.desks('up');
    await team.until('T1', 'done');
    await team.untilCleared();
    expect([team.read('out/new.md'), team.read('out/old.md')]).toEqual(['new\n', 'mine\n']);
    expect(team.git('ls-files', 'draft.md', '.claude/settings.local.json')).toBe('');
    const [, spare] = /kept for 30 days in (.+)/.exec(team.read('queue/T1.md'))!;
    expect(readFileSync(path.join(spare!, 'out/old.md'), 'utf8')).toBe('theirs\n');
    expect((await team.desks('changes', 'T1'))[0].files).toEqual([
      { path: 'out/new.md', change: 'added' },
    ]);
  });

  test("ownership holds there, and the queue, the handoffs and the team's folder are kept apart", async () => {
    const write = (file_path: string) => call('Write', { file_path, content: 'x' });
    const files = {
      ...{ ...owned('T1'), ...agent('b', 'desk: {writes: [books/]}') },
      ...{ 'desks/a/HANDOFF.md': '# Handoff\n', 'tamper.sh': 'echo stale >> "$(ls desks/a/*)"\n' },
    };
    await using team = await codeTeam(files, (request) => {
      const outside = write(path.join(team.folder, 'app.js'));
      const update = call('mcp__desks__update_handoff', { lessons: ['Test first'] });
      const T1 = [
        write('books/x.md'),
        write('desks/a/HANDOFF.md'),
        write('queue/T9.md'),
        outside,
        run('sh tamper.sh'),
        update,
        write('ok.js'),
      ];
      return doing({ T1 })(request);
    });
    await team.desks('up');
    await team.until('T1', 'done');
    const { calls } = team.requests.findLast(ticketOf)!;
    expect(calls.slice(0, 4).map(({ text }) => text)).toEqual([
      expect.stringMatching(/books.x\.md.*\bb\b/s),
      expect.stringContaining('only a copy'),
      expect.stringContaining('only a copy'),
      expect.stringContaining('done in a worktree'),
    ]);
    expect(team.git('diff', '--name-only', 'HEAD~', 'HEAD')).toBe('ok.js');
    expect(team.read('desks/a/HANDOFF.md')).toContain('Test first');
    expect(team.read('desks/a/HANDOFF.md')).not.toContain('stale');
  });

  test('a commit hook that refuses sends the work back to the desk', async () => {
    await using team = await codeTeam(owned('T1'), doing({ T1: [run('echo two >> app.js')] }));
    const hook = path.join(team.folder, '.git/hooks/pre-commit');
    writeFileSync(hook, '#!/bin/sh\necho "lint: no" >&2; exit 1\n', { mode: 0o755 });
    await team.desks('up');
    await team.until('T1', 'blocked');
    expect([team.results().includes('lint: no'), team.read('app.js')]).toEqual([true, 'one\n']);
    expect(existsSync((await team.worktrees())[0].path)).toBe(true);
  });

  test.for([
    ['no git', 'not a git repository'],
    ['no commit', 'has been committed yet'],
  ])('with %s the ticket is done in the folder, and the user is told why', async ([kind, why]) => {
    await using team = await codeTeam(owned('T1'), doing({ T1: [run('echo two >> app.js')] }));
    rmSync(path.join(team.folder, '.git'), { recursive: true });
    if (kind === 'no commit') team.git('init');
    await team.desks('up');
    await team.until('T1', 'done');
    expect(team.read('app.js')).toBe('one\ntwo\n');
    expect(await needsOf(team)).toMatchObject([{ title: expect.stringContaining(why!) }]);
  });
});
