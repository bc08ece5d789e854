import { randomBytes } from 'node:crypto';
import { env, l10n, Uri, type Webview } from 'vscode';
import type { Boot } from './contract';

/** The shell of a page. Only our own bundle may run, and nothing is loaded from the network. */
export function htmlOf(
  webview: Webview,
  bundles: Uri,
  name: string,
  start: Omit<Boot, 'translations'>,
): string {
  const nonce = randomBytes(16).toString('hex');
  const address = (file: string): string =>
    webview.asWebviewUri(Uri.joinPath(bundles, file)).toString();
  const policy = [
    "default-src 'none'",
    "base-uri 'none'",
    "form-action 'none'",
    `script-src 'nonce-${nonce}'`,
    `style-src ${webview.cspSource} 'nonce-${nonce}'`,
    `font-src ${webview.cspSource}`,
  ];
  const boot: Boot = { ...start, translations: l10n.bundle ?? {} };
  return `<!doctype html>
<html lang="${env.language}">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy.join('; ')}">
    <meta property="csp-nonce" content="${nonce}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>Desks</title>
    <link rel="stylesheet" href="${address(`${name}.css`)}">
  </head>
  <body data-page="${name}">
    <main></main>
    <script type="application/json" id="boot">${JSON.stringify(boot).replaceAll('<', '\\u003c')}</script>
    <script type="module" nonce="${nonce}" src="${address('pages.js')}"></script>
  </body>
</html>`;
}
