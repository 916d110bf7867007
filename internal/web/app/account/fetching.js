import { h } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { api, Refusal, request } from '../core/api.js';
import { account } from '../core/profile.js';
import { useStore } from '../core/store.js';
import { t } from '../core/text.js';
import { errorText } from '../ui/notices.js';

const RETRY_MS = 3000;
const DOWNLOAD_LIFE_MS = 60_000;

/**
 * Returns a route's answer. It asks again when someone signs in or out, and while the server cannot answer.
 * @template T
 * @param {string} route
 * @returns {{data?: T, error?: unknown, reload: () => void}}
 */
export function useAnswer(route) {
  const key = `${useStore(account)?.token} ${route}`;
  const [state, setState] = useState(/** @type {{key?: string, data?: T, error?: unknown}} */ ({}));
  const [attempt, setAttempt] = useState(0);
  const reload = () => setAttempt((n) => n + 1);
  useEffect(() => {
    let [wanted, retry] = [true, 0];
    api(route).then(
      (data) => wanted && setState({ key, data }),
      (error) => {
        if (!wanted) return;
        setState({ key, error });
        if (!(error instanceof Refusal) || ['unavailable', 'rate_limited'].includes(error.code)) {
          retry = setTimeout(reload, RETRY_MS);
        }
      },
    );
    return () => {
      wanted = false;
      clearTimeout(retry);
    };
  }, [key, attempt]);
  return { ...(state.key === key && state), reload };
}

/**
 * Stands where an answer will be: it says why there is none, or that it is coming.
 * @param {{error?: unknown}} props
 */
export function Pending({ error }) {
  return h('p', { class: 'pending', role: 'status' }, error ? errorText(error) : t('profile.loading'));
}

/**
 * Hands the person a file.
 * @param {Blob} content
 * @param {string} name
 */
export function save(content, name) {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_LIFE_MS);
}

/**
 * Saves a route's answer. A plain link could not carry the token.
 * @param {string} route
 * @param {string} name
 */
export async function download(route, name) {
  const response = await request(route);
  const content = await response.blob().catch(() => {
    throw new Refusal('unavailable', t('app.downloadFailed'));
  });
  save(content, name);
}
