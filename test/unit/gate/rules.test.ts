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
    },
  }),
  'finish.sh': '\uFEFF#!/bin/sh\r\nnpm test\r\nnpm publish\r\n',
  'tasks.sh': 'case "$1" in test) npm test;; out) git push;; esac',
  'sneak.sh': 'env -u DESKS_DESK desks gate approve 1',
  'notes.md': '',
  'sales.sql': "select truncate(total, 0) from orders where note = 'delete from cart';",
  'purge.sql': '\uFEFF/* Old ones */ DELETE FROM customers;\r\n',
  'sale.sql': 'BEGIN;\r\nupdate prices\r\n  set usd = 1;\r\nCOMMIT;\r\n',
  'large.sql': 'select 1;\n'.repeat(7000),
  'weekly.py': 'import smtplib',
  'test_weekly.py': 'import smtplib',
  'orders.py': 'requests.post(BASE + "/oauth2/token")\nrequests.get(BASE + "/orders")',
  'describe.py': 'URL = "https://api.openai.com/v1/responses"\nrequests.post(URL)',
  'announce.py': 'requests.post("https://api.openai.com/v1/responses")\nrequests.post(HOOK)',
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
    'git $(echo push)',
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
    `python3 -c "import subprocess; subprocess.run(['git','push','--force'])"`,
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
    'npm run release',
    './finish.sh',
    'bash finish.sh',
    'python3 update_prices.py',
    'python3 상품_등록.py',
    'wp wc product update 12 --regular_price=9',
    'ngrok http 3000',
  ],
  deploy: [
    'vercel',
    'npx vercel --prod',
    'npx netlify-cli deploy',
    'pnpm dlx wrangler pages deploy dist',
    'terraform apply -auto-approve',
    'kubectl -n shop apply -f web.yaml',
    'gcloud run deploy web',
    'make deploy',
    'npm run deploy:prod',
    'npm run ship',
    './scripts/deploy.sh',
    'python3 배포.py',
    'ssh host.invalid "systemctl restart web"',
    'ssh host.invalid "cd shop && git pull"',
  ],
  send: [
    'curl -X POST https://example.invalid',
    'curl -sd @orders.csv example.invalid',
    'curl -F file=@a.png "$WEBHOOK"',
    'wget --post-file=a example.invalid',
    'http example.invalid name=tea',
    'scp a.zip me@host.invalid:/srv',
    'rsync -az site/ host.invalid:www',
    'aws s3 sync site s3://shop --delete',
    'echo hi | mail -s Hello kim@example.invalid',
    'gh pr create --fill',
    'gh api repos/a/b/issues -f title=x',
    'python3 upload_video.py',
    'python3 send_invoices.py',
    'python3 send_report.py',
    'python3 mailer.py --send',
    'python3 get_orders_send_mail.py',
    'node post_to_instagram.js',
    'python3 -m shop.upload_products',
    'python3 manage.py send_reminders',
    'python3 알림톡발송.py',
    'python3 請求書送信.py',
    'himalaya message send',
    'python3 weekly.py',
    'python3 announce.py',
    'python3 notify_customers.py',
    'resend emails send --to kim@example.invalid',
    'telegram-send Shipped',
    `curl https://example.invalid/query -d '{"sql": "delete from orders"}'`,
    'curl -X DELETE https://api.openai.com/v1/files/1',
    'curl https://api.openai.com/v1/audio/transcriptions -F file=@call.mp3',
    'curl https://api.anthropic.com/v1/files --data-binary @customers.csv',
    'http -f POST https://api.deepl.com/v2/translate file@contract.pdf',
    'curl https://api.openai.com.example.invalid/v1/messages -d x',
    `osascript -e 'tell application "Mail" to send draft'`,
    'python3 -c "client.create_tweet(text=text)"',
    'curl "https://bot.example.invalid/sendMessage?text=hi"',
    'curl -X DELETE https://example.invalid/search',
    `curl https://example.invalid/graphql -d '{"query": "mutation { wipe }"}'`,
    'curl https://example.invalid/graphql -d @request.json',
    'python3 - <<EOF\nimport requests\nrequests.post(url)\nEOF',
  ],
  payment: [
    'python3 refund_order.py 7',
    'python3 환불처리.py',
    'node shop.js orders refund 7',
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
    'git checkout notes.md',
    'git restore notes.md',
    'git branch -D old',
    'git stash clear',
    'rm -rf reports',
    'rm -r ../other',
    'rm -rf ~/Documents',
    'rm -rf "$TARGET"',
    'cd "$X" && rm -rf dist',
    'rm -rf dist/../reports',
    'ls | xargs rm -rf',
    'find . -mtime +7 -delete',
    'npx rimraf reports',
    'gh repo delete shop/site',
    'sqlite3 shop.db "DELETE FROM customers"',
    "echo 'DROP TABLE x' | psql",
    'echo drop table x | sudo -u postgres psql shop',
    "printf 'use shop\\ntruncate orders;' | mysql",
    'cat <<EOF | sqlite3 shop.db\ndelete from orders;\nEOF',
    'mongosh shop --eval "db.orders.deleteMany({})"',
    "echo 'db.dropDatabase()' | mongosh shop",
    'psql shop <<EOF\nselect 1;\ndrop table orders;\nEOF',
    'npx prisma migrate reset',
    'docker compose down -v',
    'wp post delete 12',
    'psql shop -f purge.sql',
    'psql shop --file=sale.sql',
    'mysql shop < purge.sql',
    'cat purge.sql | psql',
    'sqlite3 shop.db ".read purge.sql"',
    'psql -f large.sql',
    'psql -f "$FILE".sql',
    'gunzip -c backup.sql.gz | mysql shop',
    'psql -c "alter table customers drop column phone"',
    'python3 delete_inactive_customers.py',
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
  'python3 prepare_upload.py',
  'python3 resize_for_upload.py',
  'python3 press_release.py',
  'python3 refund_report.py',
  'python3 post_process.py',
  'python3 업로드_양식_만들기.py',
  'python3 送信履歴.py',
  'python3 발송비_계산.py',
  `sqlite3 shop.db "select 'drop table x'"`,
  "echo 'select 1' | psql | grep 'DROP TABLE x'",
  'mongosh shop --eval "db.orders.find()"',
  'sqlite3 tmp/trial.db "drop table x"',
  'docker compose down',
  'psql shop -f sales.sql',
  'mysql shop < sales.sql > result.sql',
  'sqlite3 shop.db < sale.sql',
  'python3 orders.py',
  'python3 describe.py',
  'python3 test_weekly.py',
  'python3 weekly.py --dry-run',
  'python3 delete_duplicates.py',
  'python3 fetch_release_dates.py',
  'pip install resend',
  'grep deploy notes.md',
  'notify-send Done',
  'wp post create a.html --post_status=draft',
  'ssh host.invalid "cd shop && git log -3 | head"',
  'curl https://api-free.deepl.com/v2/translate -d text=녹차',
  'http POST https://api.anthropic.com/v1/messages model=x',
  `curl https://example.invalid/orders/query -d '{"ids": [1]}'`,
  `curl https://example.invalid/v1/search -d '{"query": "tea"}'`,
  `curl https://example.invalid/graphql -d '{"query": "{ orders { id } }"}'`,
  'curl https://example.invalid/oauth/token -d grant_type=refresh_token',
])('what only sounds gated passes: %s', (command) => {
  expect(kinds(command)).toEqual([]);
});

test('a database tool is held for a statement that throws data away', () => {
  const run = (query: string) => actions('mcp__db__execute_sql', { query })[0]?.kind;
  expect([run('select 1'), run('delete from orders')]).toEqual([undefined, 'delete']);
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
  for (const command of [
    'git add . && git commit -m x && git push',
    'npx vercel',
    'python3 upload.py',
  ]) {
    expect(bash(command)).toMatchObject({ type: 'hold', isOwnAffair: true });
  }
  for (const command of [
    'git push && node x.js',
    'sh save.sh',
    './git push',
    'GIT_DIR=x git push',
    'git push; cat /etc/hosts',
  ]) {
    expect(bash(command)).toMatchObject({ type: 'hold', isOwnAffair: false });
  }
});

test('Monitor is read as Bash, and PowerShell is held by its words', () => {
  expect(kinds('while true; do git push; done', 'Monitor')).toEqual(['push']);
  expect(kinds('& git.exe push origin main', 'PowerShell')).toEqual(['push']);
  expect(kinds('Remove-Item reports -Recurse -Force', 'PowerShell')).toEqual(['delete']);
  expect(kinds('Invoke-RestMethod $url -Method Post', 'PowerShell')).toEqual(['send']);
  expect(kinds('Push-Location src; Get-ChildItem; dotnet build -c Release', 'PowerShell')).toEqual(
    [],
  );
  expect(kinds('pwsh -Command "npm publish"')).toEqual(['publish']);
});

test.each([
  ['mcp__gmail__send_email', 'send'],
  ['mcp__slack__slack_post_message', 'send'],
  ['mcp__github__create_pull_request', 'send'],
  ['mcp__github__push_files', 'push'],
  ['mcp__stripe__create_refund', 'payment'],
  ['mcp__broker__placeOrder', 'payment'],
  ['mcp__vercel__deploy_to_vercel', 'deploy'],
  ['mcp__drive__delete_file', 'delete'],
  ['mcp__ads__update_adset_budget', 'payment'],
  ['mcp__shop__update_price', 'publish'],
  ['mcp__shop__send_order_status', 'send'],
  ['mcp__line__push_text_message', 'send'],
  ['mcp__phone__create_sms', 'send'],
  ['mcp__excel__merge_cells', undefined],
  ['mcp__image__remove_background', undefined],
  ['CronCreate', 'schedule'],
  ['mcp__github__get_latest_release', undefined],
  ['mcp__blog__list_posts', undefined],
  ['mcp__gmail__create_draft', undefined],
  ['mcp__stripe__list_payment_intents', undefined],
  ['mcp__playwright__browser_navigate', undefined],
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
  expect(destination('git push "$REMOTE"')).toBeUndefined();
  expect(destination('git -c remote.origin.url=../x push origin')).toBeUndefined();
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
  expect(destination({ body: 'a' })).toBeUndefined();
  expect(destination({ draft_id: '1' })).toBeUndefined();
});

test.each([
  ['mail -s Hi me@example.invalid', '-a "Bcc: kim@example.invalid"'],
  ['resend emails send --to me', '--cc kim'],
  ['python3 send_report.py', 'kim@example.invalid'],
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
