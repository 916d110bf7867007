// What the home page shows of offline play.
/** @import { Summary } from '../core/wire.js' */
import { h } from 'preact';
import { useEffect } from 'preact/hooks';
import { engineHere } from '../core/device.js';
import { account } from '../core/profile.js';
import { ENGINE_BYTES } from '../core/release.js';
import { useStore } from '../core/store.js';
import { t } from '../core/text.js';
import { GameList, PlayedRow } from '../home/lists.js';
import { Button } from '../ui/controls.js';
import { gamesSent, keptRooms, unsentGames } from './kept.js';
import 'texts:offline';

/** The player in every person's seat of a game on this device. */
const PLAYER = 'device';

/** Says what works without the server. */
export function OfflineNotice() {
  const here = useStore(engineHere);
  const without = ENGINE_BYTES ? t('offline.noEngine') : t('offline.nothing');
  return h('p', { class: 'advice', role: 'status' }, here ? t('offline.works') : without);
}

/** @param {{onSetUp: () => void}} props */
export function TogetherCard({ onSetUp }) {
  return h(
    'section',
    { class: 'card' },
    h('h2', null, t('offline.together')),
    h('p', { class: 'muted' }, t('offline.togetherHint')),
    h(Button, { onClick: onSetUp }, t('home.setUp')),
  );
}

/**
 * The games that only this device has.
 * @param {{onSent: (count: number) => void}} props onSent is told when one has joined the server's list
 */
export function DeviceGames({ onSent }) {
  const sent = useStore(gamesSent);
  useEffect(() => onSent(sent), [sent]);
  useStore(account);
  const rows = keptRooms()
    .flatMap(unsentGames)
    .map((game) => h(PlayedRow, { key: game.gameId, game: /** @type {Summary} */ (game), player: PLAYER }));
  return rows.length > 0 ? h(GameList, { id: 'device', title: t('offline.games'), rows }) : null;
}
