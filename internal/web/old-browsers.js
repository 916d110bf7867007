// What the oldest supported browsers lack, by MDN's compatibility data.
import { createRequire } from 'node:module';

const { api, css, javascript } = createRequire(import.meta.url)('@mdn/browser-compat-data');

/** browsers.go gives esbuild the same versions. */
const OLDEST = { chrome: '112', firefox: '117', safari: '16.5', safari_ios: '16.5' };

export const OLDEST_TEXT = `Safari ${OLDEST.safari}, Chrome ${OLDEST.chrome} or Firefox ${OLDEST.firefox}`;

const reached = (version, browser) =>
  Boolean(version) && version.replace('≤', '').localeCompare(OLDEST[browser], 'en', { numeric: true }) <= 0;

/** A prefix counts only in CSS, where esbuild adds it. */
function worksIn(browser, feature, prefixes) {
  return [feature.__compat.support[browser]]
    .flat()
    .some(
      ({ version_added, version_removed, flags, prefix, alternative_name }) =>
        reached(version_added, browser) &&
        !reached(version_removed, browser) &&
        !flags &&
        !alternative_name &&
        (prefixes || !prefix),
    );
}

const lacked = (feature, prefixes = false) =>
  Boolean(feature?.__compat) && !Object.keys(OLDEST).every((browser) => worksIn(browser, feature, prefixes));

const children = (feature) => Object.entries(feature ?? {}).filter(([name]) => name !== '__compat');
const descendants = (feature) => children(feature).flatMap((child) => [child, ...descendants(child[1])]);

/** Returns the names that only lacked features have. */
function lackedNames(features, prefixes) {
  const working = new Set(features.filter(([, feature]) => !lacked(feature, prefixes)).map(([name]) => name));
  return new Set(features.map(([name]) => name).filter((name) => !working.has(name)));
}

const globals = [...children(api), ...children(javascript.builtins)];
const intl = children(javascript.builtins.Intl);
const membersOf = (owner) => children(owner).map(([name, feature]) => [name.replace(/_static$/, ''), feature]);
const owners = [...globals, ...intl].filter(([, owner]) => !lacked(owner));

export const lackedGlobals = lackedNames(globals);

/** Members of a named global, such as "URL.canParse" and "navigator.share". */
export const lackedMembers = new Set(
  owners.flatMap(([owner, feature]) => {
    const object = /^(Crypto|Document|History|Navigator|Performance|Screen|Window)$/.test(owner)
      ? owner.toLowerCase()
      : owner;
    return [...lackedNames(membersOf(feature))].map((member) => `${object}.${member}`);
  }),
);

/** Methods, such as "showPopover", that nothing in those browsers has. */
export const lackedMethods = lackedNames(owners.flatMap(([, feature]) => membersOf(feature)));

const cssTypes = lackedNames(descendants(css.types), true);
const UNITS = { cq: 'container_query_length_units', dv: 'viewport_percentage_units_dynamic' };

export const lacks = {
  atRule: (name) => lacked(css['at-rules'][name]),
  mediaFeature: (name) => lacked(css['at-rules'].media[name]),
  selector: (name) => lacked(css.selectors[name]),
  property: (name) => lacked(css.properties[name], true),
  keyword: (property, name) => lacked(css.properties[property]?.[name], true),
  function: (name) => cssTypes.has(name),
  unit: (name) => lacked(css.types.length[UNITS[name.slice(0, 2)] ?? name]),
};
