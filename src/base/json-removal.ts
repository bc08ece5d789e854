import {
  findNodeAtLocation,
  parseTree,
  createScanner,
  type JSONPath,
  type Node,
} from 'jsonc-parser';

/**
 * Takes one value, with its key and its comma, out of JSON with comments. The library's own removal
 * drops the neighbours' comments, and breaks a list whose bracket follows its last item.
 */
export function withoutJsonValue(text: string, keys: JSONPath): string {
  const root = parseTree(text, [], { allowTrailingComma: true });
  const value = root && findNodeAtLocation(root, keys);
  if (!value) return text;
  const item = value.parent?.type === 'property' ? value.parent : value;
  const previous = item.parent?.children?.findLast((other) => other.offset < item.offset);
  const { offset, length } = item;
  const end = offset + length;
  const [own, earlier] = [commaAfter(text, item), previous && commaAfter(text, previous)];
  const without = (part: string, at: number): string => part.slice(0, at) + part.slice(at + 1);

  let [before, after] = [text.slice(0, offset), text.slice(end)];
  if (own !== undefined) after = without(after, own - end).replace(/^ +/, '');
  else if (earlier !== undefined) before = without(before, earlier);
  const indent = before.lastIndexOf('\n') + 1;
  const isLineLeftBlank = before.slice(indent).trim() === '' && /^[ \t]*\r?\n/.test(after);
  return isLineLeftBlank
    ? before.slice(0, indent) + after.slice(after.indexOf('\n') + 1)
    : before + after;
}

function commaAfter(text: string, { offset, length }: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(offset + length);
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
}
