// The release that this page is of. It loads all its files from one folder, whatever the server has since become.

const { assets: folder = '', engine } = document.documentElement.dataset;

/** The folder's address, ending in a slash. It also names the cache that keeps the files. */
export const assets = new URL(folder, document.baseURI).href;

/**
 * Returns a value that the server wrote into the page.
 * @param {string} id
 */
export const fromServer = (id) => JSON.parse(document.getElementById(id)?.textContent ?? 'null') ?? {};

/** The engine's size in bytes, or 0 if this server or this browser cannot play offline. */
export const ENGINE_BYTES = navigator.serviceWorker && window.WebAssembly ? Number(engine) : 0;

/** @type {{createPolicy: (name: string, rules: object) => {createScriptURL: (url: string) => string}} | undefined} */
const trustedTypes = Reflect.get(window, 'trustedTypes');
const policy = trustedTypes?.createPolicy('workers', { createScriptURL: String });

/**
 * Returns one of the app's own scripts in the form that the page's security policy lets a worker start from.
 * @param {string} url
 */
export const workerScript = (url) => policy?.createScriptURL(url) ?? url;
