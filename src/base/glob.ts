/** A pattern for picomatch in which parentheses stay text, as in `orders (new)/*.csv`. */
export function withPlainParentheses(pattern: string): string {
  return pattern.replace(/[()]/g, '\\$&');
}
