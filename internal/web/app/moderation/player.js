/** @import { Finding, PlayerFile, Summary, Suspicion } from '../core/wire.js' */
import { h } from 'preact';
import { useState } from 'preact/hooks';
import { Pending, useAnswer } from '../account/fetching.js';
import { api } from '../core/api.js';
import { listed, t } from '../core/text.js';
import { dateText, facts, ratingText, seatNames, termsText } from '../core/words.js';
import { Button } from '../ui/controls.js';
import { ActButton, actionText } from './act.js';
import { ModFrame } from './page.js';
import { LogRows, PlayerLink, ReportCard, untilText } from './parts.js';

/**
 * One guest's or account's history, and all that can be done about them.
 * @param {{who: string}} props
 */
export function PlayerFilePage({ who }) {
  /** @type {{data?: PlayerFile, error?: unknown, reload: () => void}} */
  const { data: file, error, reload: onDone } = useAnswer(`api/mod/players/${encodeURIComponent(who)}`);
  if (!file) return h(ModFrame, { title: t('app.moderation') }, h(Pending, { error }));
  const { player, name, profile, sanctions } = file;
  const under = (/** @type {string} */ action) => sanctions.some((sanction) => sanction.action === action);
  const actions = /** @type {const} */ ([
    under('mute') ? 'unmute' : 'mute',
    under('ban') ? 'unban' : 'ban',
    'rename',
    'void',
  ]).map((action) => h(ActButton, { key: action, request: { action, player }, name, onDone }));
  const rating = profile && ratingText({ rating: profile.rating.value, provisional: profile.rating.provisional });
  return h(
    ModFrame,
    { title: name || t('mod.guest') },
    h(
      'section',
      { class: 'card' },
      profile
        ? h(
            'a',
            { href: `players/${profile.handle}` },
            facts(rating, t('profile.joined', { date: dateText(profile.createdAt) })),
          )
        : h('p', null, t('mod.guest')),
      sanctions.map((sanction) =>
        h(
          'p',
          { class: 'advice' },
          facts(actionText(sanction), untilText(sanction.until) || t('mod.forGood'), sanction.name, sanction.reason),
        ),
      ),
      h('div', { class: 'actions' }, actions),
    ),
    profile && h(Grounds, { player }),
    file.reports.map((report) => h(ReportCard, { key: report.id, report, onDone })),
    h('section', { class: 'card' }, h('h2', null, t('mod.log')), h(LogRows, { actions: file.actions, onDone })),
    h(
      'section',
      { class: 'card' },
      h('h2', null, t('profile.games')),
      file.games.length === 0 && h('p', { class: 'pending' }, t('profile.noGames')),
      h(
        'ul',
        { class: 'entries' },
        file.games.map((game) => h(GameEntry, { key: `${game.code}/${game.game}`, game, onDone })),
      ),
    ),
  );
}

/** @param {{game: Summary, onDone: () => void}} props */
function GameEntry({ game, onDone }) {
  const names = listed(seatNames(game.seats));
  return h(
    'li',
    null,
    h(
      'div',
      null,
      h('p', null, h('a', { href: `r/${game.code}/${game.game}` }, names)),
      h('small', null, facts(game.scores?.join('–'), termsText(game), game.endedAt && dateText(game.endedAt))),
    ),
    !game.voided &&
      h(ActButton, { request: { action: 'void', room: game.code, game: game.game }, name: names, onDone }),
  );
}

/**
 * The grounds for suspicion, which take the server some seconds and so wait to be asked for.
 * @param {{player: string}} props
 */
function Grounds({ player }) {
  const [found, setFound] = useState(/** @type {Suspicion | null} */ (null));
  const examine = async () => setFound(await api(`api/mod/players/${player}/suspicion`));
  const tenths = (/** @type {number} */ value) => Math.round(value * 10) / 10;
  const row = (/** @type {string} */ label, /** @type {Finding} */ { found, positions, expected }) =>
    h(
      'li',
      null,
      h(
        'div',
        null,
        h('b', null, label),
        h('p', null, t('mod.found', { found, positions, expected: tenths(expected) })),
      ),
    );
  return h(
    'section',
    { class: 'card' },
    h('h2', null, t('mod.grounds')),
    h('p', { class: 'muted' }, t('mod.groundsMean')),
    found
      ? [
          h(
            'p',
            { class: found.standsOut ? 'advice' : '', role: 'status' },
            t(found.standsOut ? 'mod.standsOut' : 'mod.ordinary', { games: found.games, excess: tenths(found.excess) }),
          ),
          h(
            'ul',
            { class: 'entries' },
            row(t('mod.onlyMove'), found.onlyMove),
            row(t('mod.bestMove'), found.bestMove),
            found.times.moves > 0 &&
              h(
                'li',
                null,
                t('mod.times', {
                  moves: found.times.moves,
                  median: tenths(found.times.median / 1000),
                  spread: tenths(found.times.spread),
                }),
              ),
            found.partners.map(({ player, handle, wins, draws, losses, short }) =>
              h('li', null, h(PlayerLink, { player, name: handle }), t('mod.partner', { wins, draws, losses, short })),
            ),
          ),
        ]
      : h('div', null, h(Button, { onClick: examine }, t('mod.examine'))),
  );
}
