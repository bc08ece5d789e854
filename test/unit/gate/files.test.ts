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
  'git clean -fdx --exclude dist',
  'git restore -s dist photos',
  'rm -rf photos/*',
  'rm photos/*.*',
  'rm photos/*.jpg',
  'cd photos && ls | xargs rm',
  'for f in photos/*; do rm "$f"; done',
  'find photos -type f | xargs rm',
  'find -L photos -type f -print0 | sort -z | xargs -0 -i rm {}',
  'find photos -type f | while read f; do rm "$f"; done',
  'find photos -exec sh -c "unlink {}" \\;',
  'rm $(grep -rl old photos)',
  'rsync -a --delete-after src/ photos/',
  'rsync -a --del src/ photos/ --exclude-from dist/skip',
  'rm -rf photos/$NAME',
  'rm -rf out/me$NAME',
  'rm -rf out/me/$NAME/../..',
])('a loss is held, however its files are named: %s', (command) => {
  expect(kinds(command)).toEqual(['delete']);
});

test('emptying a folder is one question, and a computed path is no destination', () => {
  const destinations = (command: string) =>
    actions('Bash', { command }).map(({ destination }) => destination);
  expect(destinations('rm photos/*')).toEqual(destinations('rm -r photos'));
  expect(destinations('rm -r photos/$NAME')).toEqual([undefined]);
});

test('so is emptying a large one', () => {
  using large = scratchFolder(
    Object.fromEntries(Array.from({ length: 101 }, (_, at) => [`scans/${at}.pdf`, ''])),
  );
  expect(judgeIn(large.path).kinds('rm scans/*')).toEqual(['delete']);
  expect(judgeIn(large.path, [{ name: 'me', writes: ['scans'] }]).kinds('rm scans/*')).toEqual([]);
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
  ['make -j deploy', 'deploy'],
  ['uv run --project shop python send_invoices.py', 'send'],
  ['sudo --prompt x git push', 'push'],
])("an option's value hides nothing: %s", (command, expected) => {
  expect(kinds(command).join(' ')).toBe(expected);
});

test.each([
  'cp -r backup/out .',
  'cp -a backup/out/. out/',
  'cp -rT backup/out out',
  'cp -r backup/* .',
  'rsync -a backup/out/ out/',
  'rsync -a backup/ .',
  'scp host.invalid:leads.md out/sales/',
  "find out/sales -name '*.md' -exec sed -i s/a/b/ {} +",
  "find . -name '*.md' -not -path './reports/*' -exec sed -i s/a/b/ {} +",
  "find reports -name '*.md' | xargs perl -pi -e s/a/b/",
  'find out -type f | while read f; do truncate -s 0 "$f"; done',
  'grep -rl x out/sales | xargs sed -i s/a/b/',
  "sed -i s/a/b/ $(grep -rl 'of out.*leads' .)",
  'git ls-files out/sales | grep md | xargs sed -i s/a/b/',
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

test.each([
  "find .claude/agents -name '*.md' -exec sed -i s/a/b/ {} +",
  "grep -rl 'agents/sales' . | xargs sed -i s/a/b/",
  'cp -r template/. .',
])("nor is the team's setup: %s", (command) => {
  expect(kinds(command)).toEqual(['team']);
});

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
  'rclone sync -n . drive:',
  'vercel --debug ls',
  'node --check send.js',
])('ordinary work with files passes: %s', (command) => {
  expect(bash(command)).toMatchObject({ type: 'pass' });
});
