import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readFrontMatter, withFrontMatter } from '../../../src/base/front-matter';
import { withNote } from '../../../src/features/queue/edit-ticket';
import { mergeTicket } from '../../../src/features/queue/merge-ticket';
import {
  computersText,
  mayRun,
  parseComputers,
  withHere,
  type Computers,
} from '../../../src/features/sync/computers';

const place = { file: 'queue/T1.md', folders: [] };
const page = (fields: string, body = '') => `---\nid: T1\n${fields}\n---\n${body}`;
const merge = (base: string, ours: string, theirs: string) =>
  mergeTicket({
    base: { text: base, place },
    ours: { text: ours, place },
    theirs: { text: theirs, place },
  })!;

describe('merging a ticket', () => {
  test('edits to different fields all stay, with nothing to ask', () => {
    const keys = ['title', 'owner', 'due', 'check', 'status', '메모'];
    const value = fc.option(fc.constantFrom('open', 'done', '호두: 12', '"x"', '#1'), {
      nil: undefined,
    });
    const edit = fc.record({ before: value, after: value, isOurs: fc.boolean() });
    fc.assert(
      fc.property(fc.tuple(...keys.map(() => edit)), fc.boolean(), (edits, isCrlf) => {
        const version = (...sides: boolean[]) => {
          const values = edits.map((one) => (sides.includes(one.isOurs) ? one.after : one.before));
          const fields = Object.fromEntries(keys.map((key, at) => [key, values[at]]));
          return withFrontMatter({ id: 'T1', ...fields }, 'Text\n').replaceAll(
            '\n',
            isCrlf ? '\r\n' : '\n',
          );
        };
        const { text, clashes } = merge(version(), version(true), version(false));
        expect(readFrontMatter(text)).toEqual(readFrontMatter(version(true, false)));
        expect(clashes).toEqual([]);
      }),
    );
  });

  test('entries that both sides logged stay whole, under one heading', () => {
    const base = page('status: open', 'Count them.\n');
    const logged = (text: string, by: string) =>
      withNote(text, { by, text: 'Checked.', output: `same\n\nof ${by}` }, 0);
    const { text, clashes } = merge(base, logged(base, 'a'), logged(base, 'b'));
    expect(text).toBe(logged(logged(base, 'a'), 'b'));
    expect(clashes).toEqual([]);
  });

  test('lists take what each side added and removed, and a comment stays', () => {
    const { text } = merge(
      page('labels: [a, b]'),
      page('labels: [b, c]'),
      page('labels: [a, b, d]'),
    );
    expect(text).toBe(page('labels: [b, d, c]'));
    expect(merge(page('due: 1'), page('# why\ndue: 1'), page('due: 2')).text).toBe(
      page('# why\ndue: 2'),
    );
  });

  const claim = (on: string) => `status: doing\nstarted: 2027-01-0${on}\nclaimed_on: c${on}`;
  const done = 'status: done\nstarted: 2027-01-01\noutcome: Counted';
  test.each([
    ['the later of two claims gives way', claim('1'), claim('2'), claim('2'), 0],
    ['finished work is not begun again', done, claim('2'), done, 0],
    ['dropping it stops a claim', 'status: dropped', claim('2'), 'status: dropped', 0],
    ['a block that met a claim is shown', 'status: blocked', claim('2'), claim('2'), 1],
    ['done against dropped is shown', 'status: dropped', done, done, 1],
  ])('%s', (_, ours, theirs, kept, shown) => {
    const { text, clashes } = merge(page('status: open'), page(ours), page(theirs));
    expect(readFrontMatter(text)).toEqual(readFrontMatter(page(kept)));
    expect(clashes).toHaveLength(shown);
  });

  test('a line that both rewrote stays in both forms, and is shown', () => {
    const [base, ours, theirs] = ['10', '12', '14'].map((n) => page('status: open', `Buy ${n}\n`));
    expect(merge(base!, ours!, theirs!)).toMatchObject({
      text: page('status: open', 'Buy 12\nBuy 14\n'),
      clashes: [{ ours: 'Buy 12', theirs: 'Buy 14' }],
    });
  });
});

describe('who runs the team', () => {
  test('a computer that has synced is the only one that may go on unasked', () => {
    const step = fc.record({ at: fc.nat(2), act: fc.constantFrom('sync', 'stop', 'take over') });
    fc.assert(
      fc.property(fc.array(step, { maxLength: 30 }), (steps) => {
        let remote: Computers = { names: { 0: '', 1: '', 2: '' } };
        const all = ['0', '1', '2'].map((id) => ({
          ...{ id, name: id, isStarted: false, seen: remote },
          replaces: undefined as number | undefined,
        }));
        for (const { at, act } of steps) {
          const here = all[at]!;
          if (act === 'stop') here.isStarted = false;
          if (act === 'take over')
            Object.assign(here, { isStarted: true, replaces: here.seen.running?.since });
          if (act !== 'sync') continue;
          here.isStarted &&= mayRun(remote, here);
          // The clocks stand still, so that no spell is told from another by luck.
          remote = here.seen = parseComputers(computersText(withHere(remote, here, 0)));
          if (!here.isStarted) continue;
          expect(remote.running).toMatchObject({ on: here.id, isStopped: false });
          const rivals = all.filter(
            (one) => one !== here && one.seen.running?.since !== remote.running?.since,
          );
          expect(rivals.filter((one) => mayRun(remote, one))).toEqual([]);
        }
      }),
    );
  });

  test('a damaged file counts as empty, and a newer one is refused', () => {
    expect(parseComputers('<<<<<<< HEAD')).toEqual({ names: {} });
    expect(() => parseComputers('\uFEFF{"v": 2}')).toThrow('newer version');
  });
});
