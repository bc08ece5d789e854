import highlighter from 'highlight.js/lib/core';
import bash from 'highlight.js/lib/languages/bash';
import c from 'highlight.js/lib/languages/c';
import css from 'highlight.js/lib/languages/css';
import diff from 'highlight.js/lib/languages/diff';
import go from 'highlight.js/lib/languages/go';
import ini from 'highlight.js/lib/languages/ini';
import java from 'highlight.js/lib/languages/java';
import javascript from 'highlight.js/lib/languages/javascript';
import json from 'highlight.js/lib/languages/json';
import markdown from 'highlight.js/lib/languages/markdown';
import python from 'highlight.js/lib/languages/python';
import ruby from 'highlight.js/lib/languages/ruby';
import rust from 'highlight.js/lib/languages/rust';
import sql from 'highlight.js/lib/languages/sql';
import typescript from 'highlight.js/lib/languages/typescript';
import xml from 'highlight.js/lib/languages/xml';
import yaml from 'highlight.js/lib/languages/yaml';

const languages = {
  ...{ bash, c, css, diff, go, ini, java, javascript, json, markdown },
  ...{ python, ruby, rust, sql, typescript, xml, yaml },
};
/** Colouring more than this would hold up typing while the code streams. */
const maxLength = 20_000;

/** Code as HTML with colours, or nothing where the language is unknown. */
export function highlighted(code: string, language: string): string {
  if (highlighter.listLanguages().length === 0) {
    for (const [name, each] of Object.entries(languages)) highlighter.registerLanguage(name, each);
  }
  if (code.length > maxLength || !highlighter.getLanguage(language)) return '';
  return highlighter.highlight(code, { language, ignoreIllegals: true }).value;
}
