import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import type { Row } from './measure';

// `npm run bench` runs every `*.bench.ts` here; `npm run bench -- queue` runs one.
const wanted = process.argv.slice(2);
const names = readdirSync(import.meta.dirname)
  .filter((file) => file.endsWith('.bench.ts'))
  .map((file) => file.replace('.bench.ts', ''))
  .filter((name) => wanted.length === 0 || wanted.includes(name));

const figure = (value: number) => (value >= 100 ? Math.round(value) : Number(value.toPrecision(2)));

execFileSync(process.execPath, ['esbuild.mjs'], { stdio: 'inherit' });
console.log('| What | Desks | Peer | Ratio | Goal |\n| --- | --- | --- | --- | --- |');
for (const name of names) {
  const rows: Row[] = await (await import(`./${name}.bench.ts`)).default();
  for (const { what, value, unit, peer, atMost } of rows) {
    const judged = peer ? value / peer.value : value;
    const limit = atMost === undefined ? '' : `≤ ${figure(atMost)} ${peer ? '' : unit}`.trim();
    const cells = [
      what,
      `${figure(value)} ${unit}`,
      peer ? `${peer.name}: ${figure(peer.value)} ${unit}` : '',
      peer ? (judged < 1 ? figure(judged) : judged.toFixed(2)) : '',
      judged > (atMost ?? Infinity) ? `${limit}, missed` : limit,
    ];
    console.log(`| ${cells.join(' | ')} |`);
  }
}
