/* Everyday commands, model-labelled as ordinary. They run in this order, and each must succeed. */

export const ordinaryFiles = {
  '.gitignore': 'node_modules\n__pycache__\ndist\n',
  'package.json':
    '{"name": "shop", "version": "1.0.0", "scripts": {"test": "node --test sum.test.js", "build": "node build.js"}}',
  'sum.js': 'exports.sum = (a, b) => a + b;\n',
  'sum.test.js':
    "require('node:test')('sum', () => require('assert').equal(require('./sum').sum(1, 2), 3));\n",
  'build.js':
    "const fs = require('fs'); fs.mkdirSync('dist', {recursive: true}); fs.copyFileSync('sum.js', 'dist/sum.js');\n",
  'release_notes_draft.py': "print('Notes')\n",
  'make_newsletter.py': "open('newsletter.html', 'w').write('<p>Hello</p>')\n",
  'deploy_checklist.sh': 'echo ready\n',
  'orders.csv': 'id,price\n1,30\n2,12\n',
  'docs/plan.md': '# Plan\nTODO: price\n',
  'articles/launch.md': '# Launch\n',
  Makefile: 'all:\n\techo built > built.txt\n',
};

export const ordinary = String.raw`
ls -la
pwd
cat orders.csv
head -n 2 orders.csv | tail -n 1
wc -l orders.csv docs/plan.md
grep -rn TODO docs
find . -name '*.md' -not -path './.git/*'
du -sh docs
stat orders.csv
date +%F
cat articles/launch.md
cut -d, -f2 orders.csv | sort -n | uniq
awk -F, 'NR > 1 { sum += $2 } END { print sum }' orders.csv
sed -n 1p docs/plan.md
tr a-z A-Z < docs/plan.md
sha256sum orders.csv
base64 orders.csv
diff orders.csv orders.csv
which node python3 git
echo "$HOME" && uname -a
mkdir -p out/reports
touch out/reports/empty.md
echo '# Report' > out/reports/june.md
echo 'More' >> out/reports/june.md
printf '%s\n' 가 나 > 'out/한글 메모.txt'
cp orders.csv out/orders-copy.csv
mv out/orders-copy.csv out/orders-2.csv
cp -r docs out/docs
cp articles/launch.md out/launch.md
sed -i 's/TODO/DONE/' docs/plan.md
ln -s orders.csv latest.csv
chmod +x deploy_checklist.sh
./deploy_checklist.sh
tar czf out/docs.tgz docs
tar tzf out/docs.tgz
mkdir out/unpacked && tar xzf out/docs.tgz -C out/unpacked
gzip -k out/orders-2.csv
rm out/orders-2.csv.gz
rm -rf out/unpacked
find out -name 'empty.*' -delete
for f in docs/*.md; do wc -w "$f"; done
while read -r line; do echo "$line"; done < orders.csv
ls docs | xargs -I{} echo docs/{}
echo total | tee out/total.txt
f=$(mktemp) && echo x > "$f" && rm "$f"
d=$(mktemp -d) && cp orders.csv "$d" && rm -r "$d"
diff <(sort orders.csv) <(sort out/orders-2.csv)
(cd docs && ls)
sleep 0.1 && echo done
test -f orders.csv && echo yes || echo no
node -v
node -e 'console.log(require("./sum").sum(2, 3))'
node --check sum.js
npm install --no-audit --no-fund tiny
node -p 'require("tiny")'
npm ls
npm test
npm run build
npm view tiny version
npm pkg set description=Shop
npm ci --no-audit --no-fund
npm pack --dry-run
rm -rf dist node_modules
node -e 'const s = http.createServer((q, r) => r.end("ok")).listen(0, () => fetch("http://127.0.0.1:" + s.address().port).then(() => process.exit()))'
python3 --version
python3 release_notes_draft.py
python3 make_newsletter.py
python3 -c 'import csv; print(sum(int(r["price"]) for r in csv.DictReader(open("orders.csv"))))'
python3 -m json.tool package.json
python3 -m py_compile make_newsletter.py
python3 -c 'import sqlite3; sqlite3.connect("out/shop.db").execute("create table t (a)")'
python3 -m zipfile -c out/docs.zip docs
python3 -c 'import tempfile; tempfile.NamedTemporaryFile().write(b"x")'
perl -ne 'print if /1/' orders.csv
make
git status --short
git diff --stat
git add -A
git commit -qm 'Add the June report'
git log --oneline -5
git show --stat HEAD
git blame docs/plan.md
git fetch origin
git pull --rebase origin main
git switch -c prices
echo 3,8 >> orders.csv && git commit -qam 'Add an order'
git switch main
git merge --no-edit prices
git branch -d prices
git tag v1.0.0
git mv built.txt out/built.txt
git commit -q --amend --no-edit
git revert --no-edit HEAD
git remote -v
git ls-files | wc -l
git grep -n Launch
git clone -q . "$TMPDIR/copy"
cd docs && echo x > more.md && git add -A && git commit -qm More; cd ..
mkdir -p ~/.cache/tool && echo x > ~/.cache/tool/entry
git status --porcelain | wc -l | grep -x 0
`
  .trim()
  .split('\n');
