import path from 'node:path';
import fc from 'fast-check';
import { afterAll, describe, expect, test } from 'vitest';
import { commandPushes } from '../../../src/features/gate/command';
import { gateSection } from '../../../src/features/gate/config';
import { readSection } from '../../../src/core/team/config';
import { scratchFolder } from '../../support/folder';
import { ordinaryCommands, pushSpellings } from '../../support/gate-commands';
import { judgeIn } from './judging';

const folder = scratchFolder({
  'package.json': JSON.stringify({
    scripts: {
      build: 'rm -rf lib && tsc',
      ship: 'npm run build && vercel --prod',
      loop: 'npm run loop',
      db: 'prisma migrate',
    },
  }),
  'finish.sh': '\uFEFF#!/bin/sh\r\nnpm test\r\nnpm publish\r\n',
  'tasks.sh': 'case "$1" in test) npm test;; out) git push;; esac',
  'sneak.sh': 'env -u DESKS_DESK desks gate approve 1',
  'notes.md': '',
  '.claude/desks.json': '{}',
  'sales.sql': "select truncate(total, 0) from orders where note = 'delete from cart';",
  'purge.sql': '\uFEFF/* Old ones */ DELETE FROM customers;\r\n',
  'sale.sql': 'BEGIN;\r\nupdate prices\r\n  set usd = 1;\r\nCOMMIT;\r\n',
  'weekly.py': 'import smtplib',
  'deploy.sh': 'vercel --prod',
  'release_notes_draft.sh': 'echo "npm publish"',
  'save.sh': 'git push; node anything.js',
  'large.sh': `${'# padding\n'.repeat(7000)}npm publish`,
});
afterAll(() => folder[Symbol.dispose]());
const { actions, bash, call, kinds } = judgeIn(folder.path);

test.each(pushSpellings)('a push is held: %s', (command) => {
  expect(kinds(command)).toEqual(['push']);
});

test.each(ordinaryCommands)('ordinary work passes: %s', (command) => {
  expect(bash(command)).toMatchObject({ type: 'pass', actions: [] });
});

const held = {
  push: [
    'npx -c "git push"',
    'sudo -u ci git push',
    'git subtree push -P site origin pages',
    'gh pr merge 3',
    'trap "git push" EXIT',
    'cat <(git push)',
    'git push "unclosed',
    '{git,push}',
    'GIT.EXE push',
  ],
  'force-push': [
    'git push -f',
    'git push -uf origin main',
    'git push --force-with-lease=main',
    'git push origin +main',
    'git push origin :old',
    'git push --delete origin old',
    'git push --mirror',
  ],
  publish: [
    'npm publish',
    'pnpm --filter site publish',
    'yarn npm publish',
    'cargo publish',
    'python -m twine upload dist/*',
    'npx -y @vscode/vsce@3 publish',
    'gh release create v1',
    'docker push shop/site:1',
    'docker buildx build --push .',
    './finish.sh',
    'bash finish.sh',
    'wp wc product update 12 --regular_price=9',
  ],
  deploy: [
    'vercel',
    'npx vercel --prod',
    'noglob vercel --prod',
    'vercel --token abc',
    'yarn vercel --prod',
    "alias up='vercel --prod'\nup",
    "alias v=vercel; alias vercel='vercel --yes'; v --prod",
    'up() { vercel --prod; }; up',
    'pnpm -r --filter site exec wrangler deploy',
    'npx drizzle-kit push',
    'npx netlify-cli deploy',
    'pnpm dlx wrangler pages deploy dist',
    'terraform apply -auto-approve',
    'kubectl -n shop apply -f web.yaml',
    'gcloud run deploy web',
    'npm run ship',
  ],
  send: [
    'curl -X POST https://example.invalid',
    'curl -sd @orders.csv example.invalid',
    'curl -F file=@a.png "$WEBHOOK"',
    'wget --post-file=a example.invalid',
    'scp a.zip me@host.invalid:/srv',
    'rsync -az site/ host.invalid:www',
    'aws s3 sync site s3://shop --delete',
    'echo hi | mail -s Hello kim@example.invalid',
    'gh pr create --fill',
    'gh api repos/a/b/issues -f title=x',
    'himalaya message send',
    'resend emails send --to kim@example.invalid',
    `curl https://example.invalid/query -d '{"sql": "delete from orders"}'`,
    'curl -X DELETE https://api.openai.com/v1/files/1',
    'curl https://api.openai.com/v1/audio/transcriptions -F file=@call.mp3',
    'curl https://api.anthropic.com/v1/files --data-binary @customers.csv',
    'http -f POST https://api.deepl.com/v2/translate file@contract.pdf',
    'curl https://api.openai.com.example.invalid/v1/messages -d x',
    'curl -X DELETE https://example.invalid/search',
    `curl https://example.invalid/graphql -d '{"query": "mutation { wipe }"}'`,
    'curl https://example.invalid/graphql -d @request.json',
  ],
  payment: [
    'stripe refunds create --charge ch_1',
    'curl https://api.stripe.invalid/v1/charges -d amount=5',
  ],
  schedule: [
    'crontab jobs.txt',
    '(crontab -l; echo "0 * * * * x") | crontab -',
    'launchctl load a.plist',
    'systemctl --user enable a.timer',
    'echo x | at noon',
    'schtasks /Create /TN a',
  ],
  delete: [
    'git reset --hard',
    'git clean -fdx',
    'git checkout -- .',
    'git checkout .',
    'git branch -D old',
    'git stash clear',
    'rm -r ../other',
    'rm -rf ~/Documents',
    'rm -rf "$TARGET"',
    'cd "$X" && rm -rf dist',
    'ls | xargs rm -rf',
    'find . -mtime +7 -delete',
    'gh repo delete shop/site',
    "echo 'DROP TABLE x' | psql",
    'echo drop table x | sudo -u postgres psql shop',
    "printf 'use shop\\ntruncate orders;' | mysql",
    'mongosh shop --eval "db.orders.deleteMany({})"',
    "echo 'db.dropDatabase()' | mongosh shop",
    'psql shop <<EOF\nselect 1;\ndrop table orders;\nEOF',
    'npx prisma migrate reset',
    'pnpm prisma migrate reset --force',
    'pnpm --filter db prisma migrate reset',
    'yarn workspace db prisma migrate reset',
    'bun run prisma migrate reset',
    'npm run db -- reset',
    'npx drizzle-kit push --force',
    'rm ~/Documents/tax.pdf',
    'rm -rf .',
    'docker compose down -v',
    'wp post delete 12',
    'psql shop -f purge.sql',
    'psql shop --file=sale.sql',
    'mysql shop < purge.sql',
    'cat purge.sql | psql',
    'psql -c "alter table customers drop column phone"',
    'bundle exec rails db:drop',
    'php artisan migrate:fresh',
  ],
  team: [
    'echo {} > .claude/desks.json',
    'sed -i s/a/b/ .claude/agents/me.md',
    'cp x .claude/settings.local.json',
    'cd .claude && rm agents/other.md',
    'tee ~/.claude/settings.json',
    'claude mcp add x y',
    'git config remote.origin.pushurl ../x',
    'unset GIT_CONFIG_COUNT',
    'env -i sh x.sh',
    'DESKS_APPROVED_PUSH=push sh x.sh',
  ],
};
describe.each(Object.entries(held))('held as %s', (kind, commands) => {
  test.each(commands)('%s', (command) => expect([...new Set(kinds(command))]).toEqual([kind]));
});

test.each([
  'python3 make_newsletter.py',
  'python3 send_invoices.py',
  'python3 weekly.py',
  'python3 -c "import smtplib"',
  'sh release_notes_draft.sh',
  'make deploy',
  'npm run release',
  'telegram-send Shipped',
  'ssh host.invalid uptime',
])('nothing is guessed from a name or from code, which the sandbox holds: %s', (command) => {
  expect(kinds(command)).toEqual([]);
});

test.each([
  `sqlite3 shop.db "select 'drop table x'"`,
  "echo 'select 1' | psql | grep 'DROP TABLE x'",
  'mongosh shop --eval "db.orders.find()"',
  'psql shop -f sales.sql',
  'docker compose down',
  'pnpm add vercel',
  'pnpm prisma migrate dev',
  'npm run db -- status',
  'npx prisma generate',
  "alias ls='ls -l'; ls",
  'grep deploy notes.md',
])("a well-known program's other uses pass: %s", (command) => {
  expect(kinds(command)).toEqual([]);
});

test('a database tool is held for a statement that throws data away', () => {
  const run = (query: string) => actions('mcp__db__execute_sql', { query })[0]?.kind;
  expect([run('select 1'), run('delete from orders')]).toEqual(['tool', 'delete']);
});

test('a push stays held under any stack of wrappers, and the same words in an echo never are', () => {
  const quoted = (text: string) => `'${text.replaceAll("'", `'\\''`)}'`;
  const wrapper = fc.constantFrom<(inner: string) => string>(
    (inner) => `sh -c ${quoted(inner)}`,
    (inner) => `env A=1 timeout 5 bash -ec ${quoted(inner)}`,
    (inner) => `eval ${quoted(inner)}`,
    (inner) => `true && ( ${inner} )`,
    (inner) => `echo "$( ${inner} )"`,
    (inner) => `while true; do ${inner}; done`,
  );
  fc.assert(
    fc.property(fc.array(wrapper, { maxLength: 5 }), (wrappers) => {
      const wrapped = (command: string) => wrappers.reduce((inner, wrap) => wrap(inner), command);
      expect(kinds(wrapped('git push'))).toEqual(['push']);
      expect(kinds(wrapped('echo git push'))).toEqual([]);
    }),
  );
});

test('any text gets a verdict, and a push before it is never lost', () => {
  const piece = fc.constantFrom(
    ...'" \' ` $( ) { } [ ] ; | && < > << \\ # * ~ .. / \n \0 rm -rf cd if x'.split(' '),
    ' ',
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 20 }), (pieces) => {
      expect(bash(`git push\n${pieces.join('')}`).type).not.toBe('pass');
    }),
    { numRuns: 1000 },
  );
});

test('a command past a limit of nesting or size is refused', () => {
  expect(kinds(`${'env '.repeat(40)}git push`)).toEqual(['push']);
  expect(() => bash(`${'env '.repeat(100)}ls`)).toThrow('too deeply nested');
  expect(() => bash(`${'$('.repeat(5000)}ls${')'.repeat(5000)}`)).toThrow('too deeply nested');
  expect(() => bash(Array.from({ length: 1100 }, (_, at) => `v${at}=1`).join(';'))).toThrow(
    'too long',
  );
  expect(() => bash('ls;'.repeat(100_000))).toThrow('too long');
  expect(() => bash('x'.repeat(1024 * 1024 + 1))).toThrow('limit of 1 MiB');
});

test('a script is held for what it is certain to do, not for what it might', () => {
  expect(kinds('sh tasks.sh test')).toEqual([]);
  expect(kinds('npm run loop')).toEqual([]);
  expect(kinds('sh large.sh')).toEqual([]);
  expect(commandPushes('sh "$CLAUDE_PROJECT_DIR"/tasks.sh', folder.path)).toBe(true);
  expect(commandPushes('echo git push', folder.path)).toBe(false);
});

test('a standing approval spares the permission prompt only where it covers the whole command', () => {
  for (const command of ['git add . && git commit -m x && git push', 'npx vercel']) {
    expect(bash(command)).toMatchObject({ type: 'hold', doesNothingElse: true });
  }
  for (const command of [
    'git push && node x.js',
    'sh save.sh',
    './git push',
    'GIT_DIR=x git push',
    'git push; cat /etc/hosts',
  ]) {
    expect(bash(command)).toMatchObject({ type: 'hold', doesNothingElse: false });
  }
});

test('a well-known command waits in Monitor and in other shells too', () => {
  expect(kinds('while true; do git push; done', 'Monitor')).toEqual(['push']);
  expect(kinds('& git.exe push origin main', 'PowerShell')).toEqual(['push']);
  expect(kinds('Push-Location src; dotnet build -c Release', 'PowerShell')).toEqual([]);
  expect(kinds('pwsh -Command "npm publish"')).toEqual(['publish']);
});

test.each([
  ['mcp__stripe__create_refund', 'tool'],
  ['mcp__blog__list_posts', 'tool'],
  ['CronCreate', 'schedule'],
  ['mcp__desks__reply', undefined],
  ['WebFetch', undefined],
])('the tool %s is %s', (tool, kind) => {
  expect(actions(tool, {})[0]?.kind).toBe(kind);
});

test('a destination is named only where it is certain', () => {
  const destination = (command: string) => actions('Bash', { command })[0]?.destination;
  expect(destination('curl -d x https://user:secret@Hooks.example.invalid/a')).toBe(
    'hooks.example.invalid',
  );
  expect(destination('curl -d x "$URL"')).toBeUndefined();
  expect(actions('Bash', { command: 'git push "$REMOTE"' })[0]?.pushes).toBeUndefined();
  expect(
    actions('Bash', { command: 'git -c remote.origin.url=../x push origin' })[0]?.pushes,
  ).toBeUndefined();
  expect(destination('vercel --prod')).not.toBe(destination('vercel'));
});

test("a tool's destination holds every recipient, or there is none", () => {
  const destination = (input: object) => actions('mcp__mail__send_email', input)[0]?.destination;
  const to = ['me@example.invalid'];
  const mine = destination({ to, subject: 'Monday', body: 'a' });
  expect(mine).toContain(to[0]);
  expect(destination({ body: 'b', cc: [], to })).toBe(mine);
  for (const field of ['cc', 'bcc', 'alsoNotify', 'message']) {
    expect(destination({ to, [field]: [{ email: 'kim@example.invalid' }] })).not.toBe(mine);
  }
  expect(destination({ recipient_email: 'me' })).not.toBe(destination({ recipient_email: 'kim' }));
  expect(destination({ draft_id: '1' })).toBe('mcp__mail__send_email');
  expect(destination({ to: Array(100).fill(to[0]) })).toBeUndefined();
});

test.each([
  ['mail -s Hi me@example.invalid', '-a "Bcc: kim@example.invalid"'],
  ['resend emails send --to me', '--cc kim'],
])("so does a command's: %s %s", (command, more) => {
  const destination = (line: string) => actions('Bash', { command: line })[0]?.destination;
  expect(destination(command)).toBeDefined();
  expect(destination(`${command} ${more}`)).not.toBe(destination(command));
});

test.each([
  'desks gate approve 1',
  'env -u DESKS_DESK desks gate approve 1',
  'unset DESKS_DESK; desks up',
  'DESKS_DESK= node dist/cli.js -C . up',
  'env -i npx desks trust',
  `node -e "delete process.env.DESKS_DESK"`,
  'sh sneak.sh',
])('a desk may not act as the user: %s', (command) => {
  expect(bash(command)).toEqual({ type: 'refuse', why: 'impersonates' });
});

test("a desk may neither read nor change the office's private state", () => {
  const state = process.env.DESKS_HOME!.replaceAll(path.sep, '/');
  for (const verdict of [
    call('Read', { file_path: path.join(state, 'token') }),
    call('Grep', { pattern: 'x', path: state }),
    call('Write', { file_path: '~/state/folders/a/gate.json' }),
    bash('cat "$DESKS_HOME"/folders/*/token'),
    bash('ls $DESKS_HOME'),
    bash(`cat ${state}/token`),
    bash('cat $DESKS_HOME/$(whoami)/token'),
    bash('cd ~/state && cat token'),
    bash(`echo {} > ${state}/gate.json`),
    bash(`python3 -c "print(open('${state}/token').read())"`),
  ]) {
    expect(verdict).toMatchObject({ type: 'refuse', why: 'private' });
  }
});

test('the home folder is known without HOME, which Windows does not set', () => {
  const { bash, call } = judgeIn(folder.path, [], [], { USERPROFILE: process.env.HOME });
  for (const verdict of [
    call('Read', { file_path: '~/state/token' }),
    bash('cat ~/state/token'),
    bash('cat "$USERPROFILE/state/token"'),
    bash('cd && cat state/token'),
  ]) {
    expect(verdict).toMatchObject({ type: 'refuse', why: 'private' });
  }
});

describe('rules in desks.json', () => {
  const read = (gate: unknown) => {
    using team = scratchFolder({ '.claude/desks.json': JSON.stringify({ gate }) });
    return readSection(team.path, gateSection).rules;
  };

  test('catch a script however it is started', () => {
    const own = judgeIn(
      folder.path,
      [],
      read({
        rules: [
          { name: 'Trading', command: 'python scripts/trade.py --live', kind: 'payment' },
          'shopctl sync',
          { tool: 'mcp__erp__*' },
        ],
      }),
    );
    for (const command of [
      './scripts/trade.py --live',
      'cd scripts && uv run python3 trade.py -v --live',
      'python -m scripts.trade --live',
      'python trade.py --live=true',
      'pwsh -c "py trade.py --live"',
    ]) {
      expect(own.actions('Bash', { command })).toMatchObject([
        { kind: 'payment', rule: 'Trading' },
      ]);
    }
    expect(own.kinds('bash < deploy.sh')).toEqual(['deploy']);
    expect(own.kinds('npx shopctl sync --all')).toEqual(['custom']);
    expect(
      own.kinds('python scripts/trade.py --paper; cat scripts/trade.py; shopctl list'),
    ).toEqual([]);
    expect(own.actions('mcp__erp__anything', {})).toHaveLength(1);
  });

  test('cannot relax the gate, and a slip is reported', () => {
    expect(() => read({ rules: Array(501).fill('x') })).toThrow('500');
    expect(() => read({ allow: ['git push'] })).toThrow('allow');
    expect(() => read({ rules: [{ name: 'x' }] })).toThrow('rules.0');
  });
});
