import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ESLint } from 'eslint';

const eslint = new ESLint();

/** Each is a language, its source, and what the check must name, if anything. */
const CASES = [
  ['css', 'a { color: light-dark(red, blue) }', 'light-dark()'],
  ['css', 'a { --ink: light-dark(red, blue) }', 'light-dark()'],
  ['css', 'a { & b:has(c) { color: red } }', ':has'],
  ['css', 'a { text-wrap: pretty }', 'text-wrap'],
  ['css', 'a { grid-template-rows: subgrid }', 'subgrid'],
  ['css', 'a { height: 2lh }', '2lh'],
  ['css', '@starting-style { a { opacity: 0 } }', '@starting-style'],
  ['css', '@supports selector(:has(*)) { a:has(b) { height: 100dvh } }'],
  ['js', 'Object.groupBy(a, b)', 'Object.groupBy'],
  ['js', 'URL.canParse(a)', 'URL.canParse'],
  ['js', 'new Intl.Segmenter()', 'Intl.Segmenter'],
  ['js', 'new Highlight()', 'Highlight'],
  ['js', 'a.showPopover()', 'showPopover'],
  ['js', 'a.union(b)', 'union'],
  ['js', '/[a--b]/v', 'Parsing error'],
  ['js', 'navigator.share?.(a.toSorted())'],
];

for (const [language, source, named] of CASES) {
  test(source, async () => {
    const [{ messages }] = await eslint.lintText(source, { filePath: `app/a.${language}` });
    const said = messages.map(({ message }) => message).join();
    assert.ok(named ? said.includes(named) : said === '', said);
  });
}
