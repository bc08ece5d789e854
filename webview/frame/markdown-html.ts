import MarkdownIt, { type StateInline } from 'markdown-it';

type Delimiters = ReturnType<StateInline['scanDelims']>;

const markdown = new MarkdownIt({ html: false, breaks: true, linkify: true }).disable('image');
// Or a file such as README.md would be taken for a site.
markdown.linkify.set({ fuzzyLink: false, fuzzyEmail: false });
markdown.validateLink = (address) => /^(https?:\/\/|mailto:)/i.test(address);
// The policy bars style attributes, which is how the library aligns table cells.
markdown.core.ruler.push('unstyled', ({ tokens }) => {
  for (const token of tokens) if (token.tag === 'th' || token.tag === 'td') token.attrs = null;
});

const eastAsian = /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Hangul}\uFF01-\uFF60]/u;

// CommonMark wants a space outside **「this」**, where Japanese and Korean have none.
markdown.inline.State = class extends markdown.inline.State {
  override scanDelims(start: number, canSplitWord: boolean): Delimiters {
    const run = super.scanDelims(start, canSplitWord);
    const before = this.src[start - 1] ?? ' ';
    const after = this.src[start + run.length] ?? ' ';
    // Nor is the star of a size, as in 30*20*10 cm, emphasis.
    const isTimes = run.length === 1 && /\d\d/.test(before + after);
    if (isTimes) return { ...run, can_open: false, can_close: false };
    if (!canSplitWord || !eastAsian.test(before + after)) return run;
    return { ...run, can_open: /\S/.test(after), can_close: /\S/.test(before) };
  }
};

// Nor does a space follow a bare address: it ends at a particle or at their punctuation.
const afterAddress = /[を、。「」（）！？]|(?<=[a-z\d])[\p{sc=Hiragana}\p{sc=Hangul}]/iu;
const addressLength = markdown.linkify.testSchemaAt.bind(markdown.linkify);
markdown.linkify.testSchemaAt = (text, schema, start) => {
  const length = addressLength(text, schema, start);
  return afterAddress.exec(text.slice(start, start + length))?.index ?? length;
};

/** HTML that is safe whoever wrote the text: no raw HTML, no images, and only web and mail links. */
export function markdownHtml(text: string): string {
  return markdown.render(text);
}
