import { readFileSync } from 'node:fs';
import path from 'node:path';
import { addDays } from '../../src/base/day';
import { showRecall } from '../../src/features/recall/operations';
import { agent, type Files } from '../support/folder';
import { openTeam } from '../support/office';
import { median, type Row } from './measure';

/** A model-labelled year at one desk. A `{slot}` in a routine line is filled from `slots`. */
interface Year {
  slots: Record<string, string[]>;
  routine: string[];
  facts: { text: string; request: string }[];
  /** Requests on which nothing in the log bears. */
  unrelated: string[];
}

const sets = process.env.DESKS_BENCH_RECALL ?? 'test/fixtures/recall';
const linesADay = 8;

/** An archive for each month, with the facts spread among the routine. */
function archivesOf({ slots, routine, facts }: Year): Files {
  let state = 1;
  const pick = (list: string[]) => list[(state = (state * 48271) % 2147483647) % list.length]!;
  const files: Record<string, string> = {};
  for (let n = 0; n < 365; n++) {
    const day = addDays('2026-01-01', n);
    const lines = Array.from({ length: linesADay }, () =>
      pick(routine).replace(/\{(\w+)\}/g, (_, slot: string) => pick(slots[slot]!)),
    );
    const buried = facts.filter((_, at) => (at * 37 + 11) % 365 === n).map(({ text }) => text);
    const file = `desks/clerk/HANDOFF.archive.${day.slice(0, 8)}28.md`;
    const items = lines.toSpliced(n % linesADay, 0, ...buried).map((line) => `- ${line}\n`);
    files[file] = `${files[file] ?? ''}## ${day}\n\n${items.join('')}\n`;
  }
  return files;
}

async function rowsFor(language: string): Promise<Row[]> {
  const year: Year = JSON.parse(readFileSync(path.join(sets, `${language}.json`), 'utf8'));
  await using team = await openTeam({
    files: {
      ...agent('clerk'),
      ...archivesOf(year),
      'desks/clerk/HANDOFF.md': '# Handoff\n',
    },
  });
  await team.desks('up');
  const office = await team.connect();
  const times: number[] = [];
  const recall = async (text: string) => {
    const start = performance.now();
    const recalled = await office.call(showRecall, { desk: 'clerk', text });
    times.push(performance.now() - start);
    return recalled;
  };

  let [missed, needless] = [0, 0];
  for (const { text, request } of year.facts) {
    const start = text.normalize().slice(0, 30);
    if (!(await recall(request)).some((passage) => passage.text.includes(start))) missed++;
  }
  for (const request of year.unrelated) if ((await recall(request)).length > 0) needless++;

  const { facts, unrelated } = year;
  return [
    {
      what: `Recall, ${language}: facts missed, of ${facts.length} in a year's log`,
      ...{ value: missed, unit: 'times', atMost: facts.length / 10 },
    },
    {
      what: `Recall, ${language}: something added to ${unrelated.length} unrelated requests`,
      ...{ value: needless, unit: 'times' },
    },
    { what: `Recall, ${language}: a request`, value: median(times), unit: 'ms', atMost: 50 },
    {
      what: `Recall, ${language}: an office's first, which reads the year`,
      value: times[0]!,
      unit: 'ms',
    },
  ];
}

export default async function (): Promise<Row[]> {
  return [...(await rowsFor('en')), ...(await rowsFor('ko')), ...(await rowsFor('ja'))];
}
