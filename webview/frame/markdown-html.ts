import { t } from '@vscode/l10n';
import MarkdownIt, { type StateInline, type Token } from 'markdown-it';
import { highlighted } from './highlight';
import { isPathLike, splitAtPaths } from './paths-in-text';

type Delimiters = ReturnType<StateInline['scanDelims']>;

const webAddress = /^(https?:\/\/|mailto:)/i;
/** What has no scheme, or that of a file. `C:` is a drive, and `a.md:12` has a line. */
const fileAddress = /^(file:\/\/\/|[a-z]:[/\\%]|(?!\/\/|#)[^:]*(:[\d:-]+)?$)/i;

const markdown = new MarkdownIt({
  html: false,
  breaks: true,
  linkify: true,
  highlight: highlighted,
});
const { escapeHtml } = markdown.utils;
const { rules } = markdown.renderer;
// Or a file such as README.md would be taken for a site.
markdown.linkify.set({ fuzzyLink: false, fuzzyEmail: false });
markdown.validateLink = (address) => webAddress.test(address) || fileAddress.test(address);

markdown.core.ruler.push('page', ({ tokens }) => {
  for (const [index, token] of tokens.entries()) {
    // The policy bars style attributes, which is how the library aligns table cells.
    const side = token.attrGet('style')?.toString().replace('text-align:', '');
    if (side) token.attrs = [['class', side]];
    // A wide table scrolls, also by keys.
    if (token.type === 'table_open') token.attrSet('tabindex', '0');
    if (token.type === 'list_item_open') showBox(token, tokens[index + 2]?.children?.[0]);
    markLinks(token.children ?? []);
  }
});

function showBox(item: Token, first: Token | undefined): void {
  const [box, tick] = (first?.type === 'text' && /^\[([ x])\] /i.exec(first.content)) || [];
  if (!first || !box) return;
  item.attrSet('class', 'task');
  first.content = first.content.slice(box.length);
  first.meta = { isTicked: tick !== ' ' };
}

/** A link to a file is the page's to open, and what lies in any link is no link of its own. */
function markLinks(tokens: Token[]): void {
  let link: Token | undefined;
  for (const token of tokens) {
    if (link) token.info = 'linked';
    if (token.type === 'link_open') {
      link = token;
      const address = String(token.attrGet('href'));
      if (!webAddress.test(address)) token.attrs = fileLinkAttributes(address);
    }
    if (token.type === 'image') {
      // A picture would be fetched unasked, so it is a link to itself.
      const address = String(token.attrGet('src'));
      token.content ||= address;
      token.attrs = webAddress.test(address) ? [['href', address]] : fileLinkAttributes(address);
    }
    if (token.type === 'link_close') link = undefined;
  }
}

function fileLinkAttributes(address: string): [string, string][] {
  const file = /^file:/i.test(address) ? address : markdown.utils.lib.mdurl.decode(address, '');
  return Object.entries({ 'data-file': file, role: 'link', tabindex: '0', title: file });
}

function textHtml(text: string, marked: unknown): string {
  if (!(marked instanceof RegExp)) return escapeHtml(text);
  return text
    .split(marked)
    .map((part, index) => (index % 2 === 1 ? `<mark>${escapeHtml(part)}</mark>` : escapeHtml(part)))
    .join('');
}

rules.text = (tokens, index, _options, env) => {
  const { content = '', info, meta } = tokens[index] ?? {};
  const parts = info === 'linked' ? [{ text: content, isPath: false }] : splitAtPaths(content);
  const html = parts.map(({ text, isPath }) => {
    const inner = textHtml(text, env?.marked);
    return isPath ? `<span data-file="${escapeHtml(text)}">${inner}</span>` : inner;
  });
  if (typeof meta?.isTicked !== 'boolean') return html.join('');
  const state = meta.isTicked ? ' checked' : '';
  return `<input type="checkbox" disabled${state} aria-label="${escapeHtml(content || '-')}">${html.join('')}`;
};

rules.code_inline = (tokens, index, _options, env) => {
  const { content = '', info } = tokens[index] ?? {};
  const isPath = info !== 'linked' && isPathLike(content);
  return `<code${isPath ? ` data-file="${escapeHtml(content)}"` : ''}>${textHtml(content, env?.marked)}</code>`;
};

for (const name of ['fence', 'code_block']) {
  const plain = rules[name];
  rules[name] = (...args) => {
    const label = escapeHtml(t('Copy'));
    const button = `<button type="button" class="copy icon-button codicon codicon-copy" title="${label}" aria-label="${label}"></button>`;
    return `<div class="code">${plain?.(...args) ?? ''}${button}</div>`;
  };
}

rules.image = (tokens, index, _options, _env, renderer) => {
  const picture = tokens[index];
  if (!picture) return '';
  const text = escapeHtml(picture.content);
  return picture.info === 'linked' ? text : `<a${renderer.renderAttrs(picture)}>${text}</a>`;
};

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

/**
 * HTML that is safe whoever wrote the text: no raw HTML, no images, and links only to the web, mail
 * and files. It comes as one element for each block. What the one group of `marked` matches is marked.
 */
export function markdownBlocks(text: string, marked?: RegExp): string[] {
  const env = { marked };
  const blocks: Token[][] = [];
  for (const token of markdown.parse(text, env)) {
    if (token.level === 0 && token.nesting >= 0) blocks.push([]);
    blocks.at(-1)?.push(token);
  }
  return blocks.map((tokens) => markdown.renderer.render(tokens, markdown.options, env));
}

/** The words of a piece of Markdown, without its marks, for one line. */
export function plainText(text: string): string {
  const tokens = markdown.parse(text, {}).flatMap((token) => token.children ?? [token]);
  return tokens
    .map(({ content, block, type }) => (block || type.endsWith('break') ? `${content} ` : content))
    .join('')
    .replace(/\s+/g, ' ')
    .trim();
}
