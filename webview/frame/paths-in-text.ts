/** A run of the letters that paths are made of, with the line that may follow it. */
const run = /(?:\b[A-Z]:)?[\p{L}\p{M}\p{N}_.@+~/\\-]+(?::\d+(?:[:-]\d+)?|#L\d+(?:-L?\d+)?)?/gu;
/** A sentence's full stop, or the words that follow an extension with no space in Japanese and Korean. */
const afterPath = /(?<=\.[a-z\d]{1,8})(?=[\p{sc=Hiragana}\p{sc=Hangul}])|(?=\.+$)/iu;
/** Nor does a space come before a path in Japanese. */
const beforePath = /(?<=^[^./]*\p{sc=Hiragana}|\.[a-z\d]{1,8}\p{sc=Hiragana}+)(?=[a-z])/iu;
const pathLike = /[/\\]|\.[a-z][a-z\d]{0,7}(?:[:#].*)?$/i;
const maxLength = 300;

/** Whether this could name a file. Only the disk can tell whether it does. */
export function isPathLike(text: string): boolean {
  return text.length <= maxLength && /[\p{L}\p{N}]/u.test(text) && pathLike.test(text);
}

/** The text in parts, of which some may be paths. Joined, they are the text again. */
export function splitAtPaths(text: string): { text: string; isPath: boolean }[] {
  const parts = [];
  let end = 0;
  for (const { 0: word, index } of text.matchAll(run)) {
    if (word.length > maxLength || !/[./\\]/.test(word)) continue;
    const pieces = word.split(beforePath).flatMap((piece) => piece.split(afterPath));
    parts.push({ text: text.slice(end, index), isPath: false });
    parts.push(...pieces.map((piece) => ({ text: piece, isPath: isPathLike(piece) })));
    end = index + word.length;
  }
  return [...parts, { text: text.slice(end), isPath: false }];
}
