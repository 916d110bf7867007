// Safari deletes what scripts stored after a week without a visit, but keeps a cookie that the server
// set. So a guest who has something to lose has a copy of their token and progress in one.
import { pagePupil, recall, remember, written } from './storage.js';

/** A cookie is small, so it has only the latest of the puzzles that were tried. */
const PUZZLES_COPIED = 20;

/** How long the copy waits for further changes. */
const SETTLE_MS = 200;

const cookie = () => /(?:^|; )doublecross\.guest=([^;]*)/.exec(document.cookie)?.[1] ?? '';

/** @returns {{token?: string, learn?: object}} */
function copied() {
  try {
    return { ...JSON.parse(atob(cookie())) };
  } catch {
    return {};
  }
}

/** Puts back what the browser has deleted. */
export function restoreGuest() {
  const { token, learn } = copied();
  if (pagePupil || recall('token') || typeof token !== 'string') return;
  remember('token', token);
  remember('expecting', '1');
  if (learn) remember('learn', JSON.stringify(learn));
}

/** The token of a guest who has more than progress to lose. */
let wanted = copied().token;

/** Has the guest's token outlast the browser's storage, from now until they sign up. */
export function keepGuest() {
  wanted = recall('token');
  written.set('token');
}

function shortProgress() {
  try {
    const { tried = [], solved = [], ...rest } = JSON.parse(recall('learn'));
    return { ...rest, tried: tried.slice(-PUZZLES_COPIED), solved: solved.slice(-PUZZLES_COPIED) };
  } catch {
    return undefined;
  }
}

function copy() {
  const [token, learn] = [recall('token'), shortProgress()];
  const body = learn || token === wanted ? btoa(JSON.stringify({ token, learn })) : '';
  if (body === cookie()) return;
  // After a failure the next change, or the next visit, tries again.
  fetch(new URL('keepsake', document.baseURI), { method: 'PUT', body, keepalive: true }).catch(() => {});
}

let settling = 0;
written.follow((key) => {
  if (pagePupil || (key !== 'token' && key !== 'learn')) return;
  clearTimeout(settling);
  settling = setTimeout(copy, SETTLE_MS);
});
