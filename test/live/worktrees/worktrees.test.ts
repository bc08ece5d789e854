import { expect, test } from 'vitest';
import { call, latch, openTeam } from '../../support/office';
import { ticket, ticketOf } from '../../support/queue';
import { allowBash, committed, doing, isolated, run } from '../../support/worktrees';

const soon = { timeout: 90_000 };

test(
  'three code tickets at once end merged and checked, and one can be revised',
  { timeout: 150_000 },
  async () => {
    const desks = ['a', 'b', 'c'];
    const steps = (name: string) => [
      call('Write', { file_path: `${name}.js`, content: `exports.name = '${name}';\n` }),
      run(`echo ${name} >> list.txt`),
    ];
    const keepBoth = "grep -v '^[<=>]' list.txt > merged && mv merged list.txt";
    const script = doing(Object.fromEntries(desks.map((name) => [name, steps(name)])), keepBoth);
    const revising = doing({ a: [run('echo again >> a.js')] });
    const [begun, all] = [new Set<string>(), latch()];
    await using team = await openTeam({
      files: Object.assign(
        { ...allowBash, 'list.txt': 'first\n' },
        ...desks.map((name) => ({
          ...isolated(name),
          ...ticket(
            name,
            `status: open\nowner: ${name}\ncheck: test -f .git && grep -qx ${name} list.txt`,
          ),
        })),
      ),
      trust: ['--edits'],
      async script(request) {
        const id = ticketOf(request);
        if (id && begun.add(id).size === desks.length) all.open();
        await all.opened;
        return (request.prompt.includes('Once more') ? revising : script)(request);
      },
    });
    const git = committed(team.folder, team.home);
    const proofs = async () =>
      (await team.desks('queue', 'list')).map(({ proof }: { proof?: string }) => proof);
    await team.desks('up');
    await expect
      .poll(proofs, { ...soon, interval: 1000 })
      .toEqual(['verified', 'verified', 'verified']);
    await expect.poll(() => git('branch'), soon).toBe('* main');
    expect(team.read('list.txt').trim().split('\n').sort()).toEqual(['a', 'b', 'c', 'first']);
    expect([git('ls-files', '*.js'), git('diff', 'HEAD')]).toEqual(['a.js\nb.js\nc.js', '']);

    const [change] = await team.desks('changes', 'a');
    await team.desks('revise', change.id, 'Once more');
    await expect.poll(() => team.read('a.js'), soon).toContain('again');
    // The new worktree took up the conversation of the old one.
    expect(team.requests.find(({ prompt }) => prompt.includes('Once more'))!.everything).toContain(
      'a is done: its check passed',
    );
  },
);
