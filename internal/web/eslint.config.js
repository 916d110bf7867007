// ESLint only holds the app to the oldest supported browsers. Biome does the rest of the linting.
import css from '@eslint/css';
import { lackedGlobals, lackedMembers, lackedMethods, lacks, OLDEST_TEXT } from './old-browsers.js';

/** The app does as well without these, asks before it uses them, or has a method of its own by the name. */
const EXCUSED =
  /^(:*-(moz|webkit)-.*|(cursor|forced-color-adjust|resize|text-size-adjust)(:.*)?|navigator.share|camera.resize)$/;

const rule = (visitors) => ({
  create: (context) =>
    visitors(context.sourceCode, (node, lacked, name) => {
      if (lacked && !EXCUSED.test(name)) context.report({ node, message: `${name} is missing from ${OLDEST_TEXT}.` });
    }),
});

/** What is inside an @supports rule may be missing. */
const styles = rule((source, report) => {
  const check = (node, lacked, name) =>
    report(node, lacked && !source.getAncestors(node).some((a) => a.type === 'Atrule' && a.name === 'supports'), name);
  return {
    Atrule: (node) => check(node, lacks.atRule(node.name), `@${node.name}`),
    Feature: (node) => check(node, lacks.mediaFeature(node.name), node.name),
    'PseudoClassSelector, PseudoElementSelector': (node) => check(node, lacks.selector(node.name), `:${node.name}`),
    // A value is read as text, since the parser does not look into a custom property's.
    Declaration(node) {
      const { property } = node;
      const value = source.getText(node.value).replace(/".*?"|#\w+|--[\w-]+/g, '');
      check(node, lacks.property(property), property);
      for (const [word, number, name, call] of value.matchAll(/([\d.]*)([a-z][a-z\d-]*)(\(?)/g)) {
        if (number) check(node, lacks.unit(name), word);
        else if (call) check(node, lacks.function(name) || lacks.keyword(property, name), `${name}()`);
        else check(node, lacks.keyword(property, name), `${property}: ${name}`);
      }
    },
  };
});

/** A call through ?. may be missing. */
const scripts = rule((source, report) => ({
  Program() {
    for (const { identifier } of source.scopeManager.globalScope.through) {
      report(identifier, lackedGlobals.has(identifier.name), identifier.name);
    }
  },
  'MemberExpression[computed=false]'(node) {
    const { object, property, parent } = node;
    if (parent.optional) return;
    const name = `${object.name}.${property.name}`;
    const lacked = lackedMembers.has(name) || (object.name === 'window' && lackedGlobals.has(property.name));
    report(node, lacked || (parent.callee === node && lackedMethods.has(property.name)), source.getText(node));
  },
}));

const plugins = { css, old: { rules: { styles, scripts } } };

export default [
  { ignores: ['app/lib'] },
  // Those browsers read all the syntax of 2023, and not all of 2024.
  { files: ['**/*.js'], plugins, languageOptions: { ecmaVersion: 2023 }, rules: { 'old/scripts': 'error' } },
  { files: ['**/*.css'], plugins, language: 'css/css', rules: { 'old/styles': 'error' } },
];
