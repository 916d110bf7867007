// Having the server read a record or a diagram, and offering the other meaning of an ambiguous one.
/** @import { OtherReading, Reading, Room, Variation } from '../core/wire.js' */
import { h } from 'preact';
import { Refusal, request } from '../core/api.js';
import { navigate } from '../core/router.js';
import { Store, useStore } from '../core/store.js';
import { t } from '../core/text.js';
import { fragmentOf } from '../learn/variation.js';
import { Button } from '../ui/controls.js';
import { toast } from '../ui/notices.js';

/**
 * A record as it was given. It stays bytes, since only the server can tell its encoding.
 * @typedef {{bytes: ArrayBuffer, size: string, format?: string}} Source
 */

/**
 * @typedef {object} Offer
 * @property {string} page where the first reading is shown
 * @property {OtherReading} other
 * @property {() => Promise<void>} accept
 */

const offer = new Store(/** @type {Offer | undefined} */ (undefined));

/**
 * @param {string} route
 * @param {Source} source
 */
async function send(route, { bytes, size, format = '' }) {
  const init = { method: 'POST', body: bytes, headers: { 'Content-Type': 'text/plain' } };
  return (await request(`${route}?${new URLSearchParams({ size, format })}`, init)).json();
}

/**
 * Reads a diagram or a record for the analysis board.
 * @param {Source} source
 * @param {(variation: Variation) => void} show
 */
export async function readPosition(source, show) {
  const { board, moves, other, turnAssumed } = /** @type {Reading} */ (await send('api/positions', source));
  const page = `analysis#${fragmentOf({ board, moves })}`;
  offer.set(other && { page, other, accept: () => readPosition({ ...source, format: other.format }, show) });
  show({ board, moves });
  if (turnAssumed) toast(t('importing.turnAssumed'));
}

/**
 * Imports a record and goes to its review. A diagram has no moves, so it goes to the analysis board.
 * @param {Source} source
 */
export async function importRecord(source) {
  try {
    /** @type {Room & {other?: OtherReading}} */
    const { code, game, other } = await send('api/records', source);
    const page = `r/${code}/${game}`;
    offer.set(other && { page, other, accept: () => importRecord({ ...source, format: other.format }) });
    navigate(page);
  } catch (error) {
    if (!(error instanceof Refusal && error.code === 'not_a_game')) throw error;
    await readPosition(source, (variation) => navigate(`analysis#${fragmentOf(variation)}`));
  }
}

/**
 * Says that the file behind a page has another meaning, if it has.
 * @param {{page: string}} props
 */
export function OtherReadingOffer({ page }) {
  const offered = useStore(offer);
  if (offered?.page !== page) return null;
  const { cols, rows } = offered.other;
  const [said, action] =
    offered.other.format === 'dabble'
      ? [t('importing.mayBeDabble', { cols, rows }), t('importing.readAsDabble')]
      : [t('importing.mayBeDots', { cols, rows }), t('importing.readAsDots')];
  return h('div', { class: 'card other-reading' }, h('p', null, said), h(Button, { onClick: offered.accept }, action));
}
