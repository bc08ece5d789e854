// Runs before `npm start` and `npm test`, on Node alone, so that both work on a fresh clone.
import { execSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

const read = (file) => (existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : {});

const { packages } = read('package-lock.json');
const isInstalled = (name) =>
  read(`node_modules/${name}/package.json`).version === packages[`node_modules/${name}`].version;

if (!Object.keys(packages[''].devDependencies).every(isInstalled)) {
  console.log('Installing dependencies…');
  execSync('npm ci --include=dev --no-audit --no-fund', { stdio: 'inherit' });
}
