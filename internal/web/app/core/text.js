// The text catalogue, as package messages describes it. Call these functions while drawing, never as a
// module loads: its area may not have arrived yet.
/** @import { ComponentChildren } from 'preact' */
/** @import { Phrase } from './wire.js' */
import { assets, fromServer } from './release.js';

const language = document.documentElement.lang;

/** How numbers and dates are written. The digits are 0 to 9 in every language, as on the board and its clocks. */
export const locale = `${language}-u-nu-latn`;

export const rightToLeft = document.dir === 'rtl';

/** @type {Map<string, string | Record<string, string>>} */
const texts = new Map();

/** @type {Set<string>} */
const loaded = new Set();

const plurals = new Intl.PluralRules(language);

/**
 * The first of these costs a cheap phone a tenth of a second, so each is made only when it is needed.
 * @type {{lists?: Intl.ListFormat, numbers?: Intl.NumberFormat}}
 */
const formats = {};

/** @param {number} value a count of up to four digits, such as a rating, is the same in every language */
function numberText(value) {
  if (/^\d{1,4}$/.test(`${value}`)) return `${value}`;
  formats.numbers ??= new Intl.NumberFormat(locale, { useGrouping: 'min2' });
  return formats.numbers.format(value);
}

/** @param {[area: string, content: Record<string, string | Record<string, string>>]} entry */
function addArea([area, content]) {
  for (const [name, text] of Object.entries(content)) texts.set(`${area}.${name}`, text);
  loaded.add(area);
}

Object.entries(fromServer('texts')).forEach(addArea);

/** @param {string} area */
export async function loadArea(area) {
  if (!loaded.has(area)) addArea([area, await (await fetch(`${assets}text/${language}/${area}.json`)).json()]);
}

/**
 * Returns the form of a text that suits its count.
 * @param {string} key
 * @param {unknown} count
 */
function form(key, count) {
  const text = texts.get(key);
  if (text === undefined) reportError(new Error(`the text ${key} is not loaded`));
  return typeof text === 'object' ? (text[plurals.select(Number(count))] ?? text.other) : (text ?? key);
}

const RIGHT_TO_LEFT_LETTER = /[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc]/;

/**
 * Returns a text that keeps its own direction and leaves that of its neighbours alone, as a bdi element
 * does. One with no letters, such as +3 or a dot's coordinates, runs left to right.
 * @param {string} text
 */
export function isolated(text) {
  const mixed = RIGHT_TO_LEFT_LETTER.test(text);
  if (!text || !(mixed || rightToLeft)) return text;
  if (!rightToLeft) return `\u2068${text}\u2069`;
  // The direction is stated, since a text made of isolated parts has no first letter to take it from.
  return `${mixed ? '\u2067' : '\u2066'}${text}\u2069`;
}

/** @param {string[]} items */
export function listed(items) {
  formats.lists ??= new Intl.ListFormat(language === 'en' ? 'en-GB' : language);
  return formats.lists.format(items.map(isolated));
}

/**
 * Joins whole sentences. A Chinese full stop brings its own space.
 * @param {string[]} sentences
 */
export const paragraphOf = (sentences) => sentences.join(' ').replace(/([。！？]) /g, '$1');

/**
 * Returns what someone typed, with Arabic and full-width digits as 0 to 9.
 * @param {string} text
 */
export const plainDigits = (text) => text.replace(/[٠-٩۰-۹０-９]/g, (digit) => `${digit.charCodeAt(0) % 16}`);

/**
 * Returns the reader's word for an English one, from a list such as "Fox=Fuchs, Hare=Hase".
 * @param {string} list
 * @param {string} english
 */
const wordFor = (list, english) => new RegExp(`\\b${english}=([^,]+)`).exec(list)?.[1];

/**
 * Returns a name that the server made up, such as Brave Fox or Player 2, in the reader's language, and any
 * other as it is.
 * @param {string} name
 * @returns {string}
 */
export function shownName(name) {
  const [, number] = /^Player ([1-8])$/.exec(name) ?? [];
  if (number) return t('names.player', { number: Number(number) });
  const [, first, second, ending = ''] = /^([A-Z][a-z]+) ([A-Z][a-z]+)( \d+)?$/.exec(name) ?? [];
  if (!first) return name;
  const [adjective, animal] = [wordFor(t('names.adjectives'), first), wordFor(t('names.animals'), second)];
  // The words are all in one direction, so the name needs no marks inside it.
  return adjective && animal ? t('names.madeUp', { adjective, animal }).replace(/[\u2066-\u2069]/g, '') + ending : name;
}

/**
 * Returns a text with its arguments filled in. Numbers, lists and made-up names are written as the language has them.
 * @param {string} key
 * @param {Record<string, string | number | string[]>} [args]
 */
export function t(key, args = {}) {
  return form(key, args.count).replace(/\{(\w+)\}/g, (_, name) => {
    const value = args[name];
    if (typeof value === 'number') return numberText(value);
    if (Array.isArray(value)) return listed(value.map(shownName));
    return isolated(name === 'name' ? shownName(value) : value);
  });
}

/**
 * Is t for a sentence with elements in it. An argument may be an element, and the words between
 * <name> and </name> go to the function of that name, which returns the element round them.
 * @param {string} key
 * @param {Record<string, ComponentChildren | ((words: ComponentChildren) => ComponentChildren)>} args
 */
export function rich(key, args) {
  /** @type {(text: string) => ComponentChildren[]} */
  const fill = (text) =>
    Array.from(text.matchAll(/\{(\w+)\}|<(\w+)>(.*?)<\/\2>|[^{<]+|./gs), ([plain, name, tag, words]) => {
      const value = args[name ?? tag];
      if (typeof value === 'function') return value(fill(words));
      if (!name) return plain;
      if (typeof value === 'string') return isolated(value);
      return typeof value === 'number' ? numberText(value) : value;
    });
  return fill(form(key, args.count));
}

/**
 * Returns a sentence from the server: by its phrase if that text is loaded, and otherwise in English.
 * @param {Phrase | undefined} phrase
 * @param {string} english
 */
export const said = (phrase, english) =>
  phrase && texts.has(phrase.key) ? t(phrase.key, /** @type {Parameters<typeof t>[1]} */ (phrase.args)) : english;
