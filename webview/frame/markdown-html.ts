import MarkdownIt from 'markdown-it';

const markdown = new MarkdownIt({ html: false, breaks: true, linkify: true }).disable('image');
// Or a file such as README.md would be taken for a site.
markdown.linkify.set({ fuzzyLink: false, fuzzyEmail: false });
markdown.validateLink = (address) => /^(https?:\/\/|mailto:)/i.test(address);
// The policy bars style attributes, which is how the library aligns table cells.
markdown.core.ruler.push('unstyled', ({ tokens }) => {
  for (const token of tokens) if (token.tag === 'th' || token.tag === 'td') token.attrs = null;
});

/** HTML that is safe whoever wrote the text: no raw HTML, no images, and only web and mail links. */
export function markdownHtml(text: string): string {
  return markdown.render(text);
}
