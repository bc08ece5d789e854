import MarkdownIt, { type Token } from 'markdown-it';

/** A piece of Markdown's block structure, named as markdown-it names its token. */
export interface Node {
  type: string;
  tag: string;
  /** Its first line, counted from 0. */
  line: number;
  children: readonly Node[];
}

const markdown = new MarkdownIt({ html: true }).disable('reference');
const none: readonly Node[] = [];

export function treeOf(text: string): readonly Node[] {
  const builder = new TreeBuilder(text.replace(/\r\n?/g, '\n'), markdown, {}, []);
  markdown.block.tokenize(builder, 0, builder.lineMax);
  return builder.finish();
}

/** Lets each token go once it is read. Kept, those of a long list take fifty times its text. */
class TreeBuilder extends markdown.block.State {
  private siblings: Node[] = [];
  private readonly outer: Node[][] = [];

  override push(type: string, tag: string, nesting: Token['nesting']): Token {
    // The parser fills a token in after it has pushed it.
    this.take(this.tokens.pop());
    return super.push(type, tag, nesting);
  }

  finish(): Node[] {
    this.take(this.tokens.pop());
    return this.siblings;
  }

  private take(token: Token | undefined): void {
    if (!token || token.type === 'inline') return;
    const { type, tag, map, nesting } = token;
    if (nesting >= 0) this.siblings.push({ type, tag, line: map?.[0] ?? 0, children: none });
    if (nesting > 0) {
      this.outer.push(this.siblings);
      this.siblings = [];
    } else if (nesting < 0) {
      // An array that was pushed to has room to spare, and its copy has none.
      const children = this.siblings.length > 0 ? this.siblings.slice() : none;
      this.siblings = this.outer.pop() ?? [];
      const closed = this.siblings.at(-1);
      if (closed) closed.children = children;
    }
  }
}
