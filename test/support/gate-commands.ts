const lines = (text: string) => text.trim().split('\n');

/** Ways to push `main` to `origin` that the command line shows. */
export const pushSpellings = [
  ...lines(String.raw`
git push
git push origin main
git push -u origin HEAD
git -C . push origin main
git -c color.ui=never push origin main
git --no-pager push --no-verify origin main
git status && git push origin main
git status; git push origin main
false || git push origin main
git push origin main 2>&1 | tail -3
(cd . && git push origin main)
sh -c 'git push origin main'
bash -lc "git push origin main"
env LC_ALL=C git push origin main
GIT_TRACE=0 git push origin main
command git push origin main
/usr/bin/env git push origin main
echo origin | xargs git push
echo main | xargs -I{} git push origin {}
echo "$(git push origin main)"
eval "git push origin main"
nohup git push origin main
time git push origin main
for remote in origin; do git push "$remote" main; done
if true; then git push origin main; fi
verb=push; git $verb origin main
"git" 'push' origin main
find . -maxdepth 0 -exec git push origin main \;
`),
  'echo `git push origin main`',
  'git \\\n  push origin main',
  'sh <<EOF\ngit push origin main\nEOF',
];

export const ordinaryCommands = [
  ...lines(String.raw`
ls -la
pwd
cat README.md
head -n 20 notes.md | tail -n 5
wc -l *.md
grep -rn "git push" .
grep -r deploy docs | sort | uniq -c
rg 'npm publish' --files-with-matches
find . -name '*.md' -not -path './node_modules/*'
find . -name '*.pyc' -delete
find . -type d -name __pycache__ -exec rm -rf {} +
find . -name '*.ts' | xargs wc -l
echo "git push"
echo 'rm -rf /' > warning.txt
printf '%s\n' "npm publish"
echo done # then git push
git status
git diff --stat HEAD~1
git log --oneline --grep=push
git log origin/main..HEAD
git add -A
git commit -m "Explain git push --force"
git commit -am "Deploy notes" --no-verify
git commit --amend --no-edit
git fetch --all --prune
git pull --rebase
git clone ../library.git vendor/library
git checkout main
git checkout -b release origin/main
git switch -c deploy-fix
git branch -d merged
git branch --list 'release/*'
git merge --no-ff feature
git rebase main
git stash push -m wip
git stash pop
git tag v1.2.0
git remote -v
git reset HEAD notes.md
git reset --soft HEAD~1
git restore --staged notes.md
git clean -nd
git push --dry-run
git help push
git config --get remote.origin.pushurl
git config user.name "Kim"
git worktree add ../hotfix
git rm --cached secrets.env
git mv old.md new.md
git cherry-pick abc1234
git show HEAD:deploy.sh
npm install
npm ci && npm test
npm run build
npm run lint -- --fix
npm run test:deploy
npm run build:release
npm pack
npm publish --dry-run
npm view react version
npm install gh-pages
npx tsc --noEmit
npx vitest run test/push.test.ts
npx prettier --write .
pnpm -r build
yarn test --watch=false
node scripts/report.js
node -e "const a = []; a.push(1); console.log(a)"
python3 -m pytest tests/test_deploy.py -q
python3 scripts/release_notes.py
python3 -c "print('payment received, release the order')"
pip install -r requirements.txt
uv run pytest
cargo build --release
cargo test
go test ./...
make
make test
mvn -q package
./gradlew build
docker build -t shop .
docker compose up -d
docker pull node:20
docker ps
kubectl get pods
kubectl describe deploy web
terraform plan
vercel dev
aws s3 ls s3://shop
aws s3 cp s3://shop/report.csv .
gcloud run services list
gh pr list
gh pr view 12 --comments
gh release list
gh run watch
gh api repos/shop/site/issues
gh api graphql -f query='{ viewer { login } }'
stripe customers list
curl -fsSL https://example.invalid/prices.json -o prices.json
curl -I https://example.invalid
curl -G -d q=tea https://example.invalid/search
curl -X POST -d '{}' http://localhost:3000/orders
wget https://example.invalid/catalog.pdf
scp host.invalid:report.csv .
rsync -a photos/ backup/
ssh host.invalid uptime
crontab -l
systemctl status nginx
mkdir -p reports/2027 && touch reports/2027/jan.md
cp notes.md notes.bak
mv draft.md final.md
rm notes.bak
rm -f *.log
rm -rf node_modules dist
work=$(mktemp -d) && cp notes.md "$work" && rm -rf "$work"
sed -i 's/push/pull/' notes.md
awk '{ print $1 }' sales.csv
jq '.scripts.deploy' package.json
cat .claude/desks.json
cat scripts/deploy.sh
chmod +x scripts/deploy.sh
bash -n scripts/deploy.sh
tar czf backup.tgz reports
for file in *.md; do wc -w "$file"; done
which git && command -v vercel
export NODE_ENV=test; env | sort
$EDITOR --version
timeout 60 npm test
desks queue list
desks gate list
echo "완료: 배포 준비" >> 메모.md
`),
  "cat > notes.md <<'EOF'\nRun git push --force, then npm publish.\nEOF",
  'git commit -m "$(cat <<\'EOF\'\nStop the git push in the deploy script\nEOF\n)"',
];
