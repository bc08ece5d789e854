import { afterAll, expect, test } from 'vitest';
import { scratchFolder } from '../../support/folder';
import { judgeIn } from './judging';

const files = `.git/HEAD .claude/agents/sales.md out/me/a.md out/me/drafts/b.md out/sales/leads.md
  reports/r.md reports/r.csv backup/out/sales/leads.md backup/out/me/a.md mine/out/me/a.md
  template/.claude/agents/new.md photos/a.jpg photos/b.jpg photos/Thumbs.db logs/a.log logs/b.log
  dist/a.js src/a.ts src/a.aux src/b.ts src/c.ts`;
const folder = scratchFolder(
  Object.fromEntries(files.split(/\s+/).map((file) => [file, `text of ${file}`])),
);
afterAll(() => folder[Symbol.dispose]());
const { actions, bash, kinds } = judgeIn(folder.path, [
  { name: 'me', writes: ['out/me/**'] },
  { name: 'sales', writes: ['out/sales/**', 'reports/*.md'] },
]);

test.each([
  'git clean -fd -e node_modules',
  'git restore .',
  'git restore out',
  'find . -type f -delete',
  'find . -name node_modules -prune -o -type f -exec rm {} +',
  'rm ~/a.jpg',
  'find ~/Pictures -name "*.jpg" | xargs rm',
  'rsync -a --del src/ ~/backup/',
  'rm -rf out/me/$NAME/../..',
  'ls | xargs rm -rf',
])('a loss that undo may not cover is held: %s', (command) => {
  expect(kinds(command)).toEqual(['delete']);
});

test.each([
  'rm -rf photos',
  'rm photos/*',
  'rm -rf photos/$NAME',
  'git restore photos',
  'find photos -type f | xargs rm',
  'rsync -a --delete src/ photos/',
  'sqlite3 shop.db "delete from orders"',
])('one inside the folder passes, since it can be undone: %s', (command) => {
  expect(bash(command)).toMatchObject({ type: 'pass' });
});

test('a computed path is no destination', () => {
  expect(actions('Bash', { command: 'rm -r ~/photos/$NAME' })).toEqual([
    { kind: 'delete', rule: 'rm -r' },
  ]);
});

test.each([
  ['rsync -avz site/ me@host.invalid:/www --exclude-from x.txt', 'send'],
  ['rsync -avz site/ me@host.invalid:/www --chmod 755', 'send'],
  ['rsync -az --delete-delay site/ host.invalid:www', 'send delete'],
  ['scp a host.invalid: -l 100', 'send'],
  ['aws s3 cp --quiet a s3://shop --storage-class GLACIER', 'send'],
  ['aws --output json s3 rm s3://shop/a', 'delete'],
  ['gsutil cp -n a gs://shop', 'send'],
  ['rclone sync . drive: --transfers 4', 'send'],
  ['helm --kube-context live upgrade shop .', 'deploy'],
  ['terraform -chdir=main apply', 'deploy'],
  ['pnpm -w publish', 'publish'],
  ['sudo --prompt x git push', 'push'],
])("an option's value hides nothing: %s", (command, expected) => {
  expect(kinds(command).join(' ')).toBe(expected);
});

test.each([
  'scp host.invalid:leads.md out/sales/',
  "find out/sales -name '*.md' -exec sed -i s/a/b/ {} +",
  'cd out/me && cd "$(git rev-parse --show-toplevel)" && echo mine > out/sales/leads.md',
  'echo x > reports/$(date +%F).md',
  'cd reports && echo x > "$(date +%F).md"',
  'touch -m out/sales/leads.md',
  'chmod -w out/sales/leads.md',
  'gzip out/sales/leads.md',
  'cd out/sales && unzip -o ../../a.zip',
  'tar -C out/sales -xf a.tgz',
  'mkdir -p out/sales/new',
])("another desk's files are not reached by a detour: %s", (command) => {
  expect(bash(command)).toMatchObject({ type: 'refuse', why: 'owned', owners: ['sales'] });
});

test.each(["find .claude/agents -name '*.md' -exec sed -i s/a/b/ {} +"])(
  "nor is the team's setup: %s",
  (command) => {
    expect(kinds(command)).toEqual(['team']);
  },
);

test.each([
  'mkdir -p out/me out/sales .claude',
  'rm -rf out/me/$(date +%F)',
  'rm -rf out/me/drafts/* dist/*',
  'rm logs/*.log src/*.aux',
  'find out/me -type f | xargs rm',
  "find . -name '*.pyc' | xargs rm -f",
  'rsync -an --delete src/ photos/',
  'rsync -a --delete src out/me/',
  'rsync -a --exclude sales backup/out/ out/',
  'cp -r mine/out .',
  'cp -r out/sales out/me/copy',
  'cp -r src/. reports',
  'echo x > reports/$(date +%F).csv',
  "find . -name '*.ts' -exec sed -i s/a/b/ {} +",
  "find . -maxdepth 1 -name '*.md' -exec sed -i s/a/b/ {} +",
  "find out -path out/sales -prune -o -name '*.md' -exec sed -i s/a/b/ {} +",
  "find out -name '*.md' -not -path '*/sales/*' | xargs sed -i s/a/b/",
  "find out -name '*.md' | grep -v sales | xargs sed -i s/a/b/",
  "grep -rl 'src/a' . | xargs sed -i s/a/b/",
  "grep -rl text --include='*.ts' . | xargs sed -i s/a/b/",
  'find out/sales -type f -exec cp {} out/me/ \\;',
  'find out/sales -type f | while read f; do cp "$f" "$TARGET"; done',
  'ls out/sales | while read f; do touch "$f"; done',
  'ls out/sales/*; cat list | xargs sed -i s/a/b/',
  "perl -MList::Util -e 'print 1' out/sales/leads.md",
  'curl -d x --max-redirs 3 localhost:3000',
  'node --check send.js',
])('ordinary work with files passes: %s', (command) => {
  expect(bash(command)).toMatchObject({ type: 'pass' });
});
