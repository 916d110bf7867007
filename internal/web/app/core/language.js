// The language setting. It is a cookie, because the server writes the page in the reader's language.

const COOKIE = 'doublecross.language';
const YEAR_SECONDS = 365 * 24 * 3600;

/** Returns the code of the language that was set, or '' if the browser's own chooses. */
export const languageSetting = () => document.cookie.match(`(?:^|; )${COOKIE}=(\\w+)`)?.[1] ?? '';

/** @param {string} code takes effect from the next page load */
export function setLanguage(code) {
  const path = new URL(document.baseURI).pathname;
  // biome-ignore lint/suspicious/noDocumentCookie: older browsers, and any on plain http, have no cookieStore
  document.cookie = `${COOKIE}=${code}; path=${path}; max-age=${code ? YEAR_SECONDS : 0}; samesite=lax`;
}
