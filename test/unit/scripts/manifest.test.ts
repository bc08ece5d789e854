import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { manifestFiles } from '../../../scripts/manifest';
import { declaredCommands, manifests } from '../../../src/editor/manifests';

test('package.json and its translations are what `npm run manifest` makes', async () => {
  for (const [file, text] of await manifestFiles()) {
    expect(readFileSync(file, 'utf8'), file).toBe(text);
  }
});

test('no two commands share an id, or a title in the palette', () => {
  const ids = declaredCommands.map(([id]) => id);
  const titles = declaredCommands.flatMap(([, entry]) =>
    entry.palette === false ? [] : [entry.title],
  );
  const repeated = (list: string[]) => list.filter((item, index) => list.indexOf(item) !== index);
  expect([...repeated(ids), ...repeated(titles)]).toEqual([]);
});

test('every icon is a codicon', () => {
  const codicons = readFileSync('node_modules/@vscode/codicons/dist/codicon.css', 'utf8');
  const icons = declaredCommands.flatMap(([, { icon }]) => icon ?? []);
  expect(icons.filter((icon) => !codicons.includes(`.codicon-${icon}:`))).toEqual([]);
});

test('every link in a welcome view or a walkthrough leads to a command that exists', () => {
  const linked = JSON.stringify(manifests).match(/(?<=[cC]ommand:)desks\.[\w.]+/g) ?? [];
  const known = [...declaredCommands.map(([id]) => id), 'desks.tree.focus'];
  expect(linked.filter((id) => !known.includes(id))).toEqual([]);
});
