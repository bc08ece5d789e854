import fs from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { beginKnownEdit } from '../../../src/base/known-edits';
import type { Heading } from '../../../src/features/changes/change';
import { prune } from '../../../src/features/changes/prune';
import type { Activity } from '../../../src/features/changes/under-way';
import { tracked, work } from './tracking';

type Shop = ReturnType<typeof tracked>;

const texts = ['a.md', '.env', 'docs/가격.md', 'docs/deep/b.md'];
const lines = (at: number) => [1, 2, 3, 4].map((line) => `file ${at}, line ${line}\n`).join('');
const files = {
  ...Object.fromEntries(texts.map((name, at) => [name, lines(at)])),
  'logo.png': '\0\x01 logo\n',
};

const file = fc.constantFrom(...Object.keys(files), 'new.md', 'out/new.md');
const deed = fc.oneof(
  fc.record({
    does: fc.constantFrom('insert', 'insert', 'overwrite', 'remove'),
    file,
    at: fc.nat(4),
  }),
  fc.record({ does: fc.constantFrom('move', 'copy'), file, to: file }),
  fc.record({ does: fc.constant('remove'), file: fc.constantFrom('docs', 'docs/deep', 'out') }),
);
type Deed = { does: string; file: string; at?: number; to?: string };

/** `mark` is a line that nothing else writes. */
function act(shop: Shop, { does, file, at, to = '' }: Deed, mark: string) {
  const text = fs.statSync(shop.at(file), { throwIfNoEntry: false })?.isFile() && shop.read(file);
  if (does === 'overwrite') shop.write({ [file]: `${mark}\n` });
  if (does === 'insert') {
    shop.write({
      [file]: (text || '')
        .split(/(?<=\n)/)
        .toSpliced(at!, 0, `${mark}\n`)
        .join(''),
    });
  }
  if (text && to) shop.write({ [to]: text });
  if (does === 'remove' || (does === 'move' && to !== file)) shop.remove(file);
}

const pathsOf = ({ file, to }: Deed) => (to ? [file, to] : [file]);

test('undoing every change, newest first, brings back every byte, whatever was killed', async () => {
  const command = fc.record({
    desk: fc.constantFrom('sales', 'finance'),
    deeds: fc.array(deed, { minLength: 1, maxLength: 3 }),
    isKilled: fc.boolean(),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(command, { maxLength: 6 }), async (commands) => {
      using shop = tracked(files);
      const start = shop.contents();
      const made: string[] = [];
      for (const [turn, { desk, deeds, isKilled }] of commands.entries()) {
        const change = work(desk);
        const activity = await shop.begin(change, deeds.flatMap(pathsOf));
        deeds.forEach((one, at) => act(shop, one, `${desk} ${turn}.${at}`));
        if (isKilled) shop.restart();
        await (isKilled ? shop.tracker.catchUp() : shop.tracker.end(activity));
        if (shop.tracker.journal.find({ ids: [change.id] }).length > 0) made.unshift(change.id);
      }
      const end = shop.contents();
      await prune(shop.tracker, Date.now());

      const undos = [];
      for (const id of made) undos.unshift(await shop.undo(id));
      expect(undos.flatMap(({ conflicts }) => conflicts)).toEqual([]);
      expect(shop.contents()).toEqual(start);
      for (const { id } of undos)
        if (shop.tracker.journal.find({ ids: [id] })[0]) await shop.undo(id);
      expect(shop.contents()).toEqual(end);
    }),
    { numRuns: 30 },
  );
});

test('with two desks and the user at once, and kills, undo loses no byte and no later edit', async () => {
  const desk = fc.constantFrom('sales', 'finance');
  const event = fc.oneof(
    { weight: 4, arbitrary: fc.record({ kind: fc.constant('command'), desk, deed }) },
    { weight: 2, arbitrary: fc.record({ kind: fc.constantFrom('result', 'finish'), desk }) },
    { weight: 3, arbitrary: fc.record({ kind: fc.constant('save'), file, at: fc.nat(4) }) },
    { weight: 1, arbitrary: fc.record({ kind: fc.constant('kill') }) },
  );
  const events = fc.array(event, { minLength: 4, maxLength: 16, size: 'max' });
  await fc.assert(
    fc.asyncProperty(events, fc.boolean(), async (all, isOldestFirst) => {
      using shop = tracked(files);
      const works = new Map<string, Heading>();
      const running = new Map<string, Activity>();
      for (const [turn, one] of all.entries()) {
        if (one.kind === 'kill') {
          shop.restart();
          running.clear();
          works.clear();
        } else if (one.kind === 'save') {
          const end = beginKnownEdit(shop.at(one.file));
          act(shop, { ...one, does: 'insert' }, `user ${turn}`);
          end();
        } else {
          const earlier = running.get(one.desk);
          if (earlier) await shop.tracker.end(earlier);
          running.delete(one.desk);
          if (one.kind === 'finish') works.delete(one.desk);
          if (one.kind !== 'command') continue;
          works.set(one.desk, works.get(one.desk) ?? work(one.desk));
          running.set(one.desk, await shop.begin(works.get(one.desk)!));
          act(shop, one.deed, `${one.desk} ${turn}`);
        }
      }
      await shop.tracker.close();
      const linesNow = () =>
        Object.values(shop.contents()).flatMap((text) => text.replace(/^\d+ /, '').split('\n'));
      const saved = linesNow().filter((line) => line.startsWith('user'));

      const ids = shop.tracker.journal.find().map(({ id }) => id);
      for (const id of isOldestFirst ? ids.reverse() : ids) await shop.undo(id);
      const original = Object.values(files).flatMap((text) => text.split('\n'));
      expect(linesNow()).toEqual(expect.arrayContaining([...original, ...saved]));
    }),
    { numRuns: 60, endOnFailure: true },
  );
});
