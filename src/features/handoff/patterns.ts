/* Patterns for wording run on lines of any length, so each repetition in them is bounded or anchored. */

export function anyOf(...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join('|'), 'imu');
}

/** Each of `patterns` right after the one before. */
export function inTurn(...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => `(?:${source})`).join(''), 'imu');
}

/** Any of `patterns` as the first words of a sentence, or of what follows a colon or a dash. */
export function opening(...patterns: RegExp[]): RegExp {
  const start = /^\W{0,12}(?:\d{1,9}[.)]\W{0,12}|\[.\]\W{0,12})?|[.!?:;—–(]\W{0,12}|\s-{1,3}\s/u;
  return inTurn(start, anyOf(...patterns));
}

/** Any of `patterns` as the last words of a sentence, where Korean and Japanese say what kind it is. */
export function closing(...patterns: RegExp[]): RegExp {
  return inTurn(anyOf(...patterns), /[ *~〜)）」]{0,3}(?:$|[。！!（(]|\.(?!\w))/u);
}
