/** @import { Place, Standing, TieBreak, Tournament } from '../core/wire.js' */
import { h } from 'preact';
import { useState } from 'preact/hooks';
import { locale, shownName, t } from '../core/text.js';
import { Button } from '../ui/controls.js';
import { PlayerDialog } from './player.js';
import { pointsText } from './words.js';

/** @returns {Record<TieBreak, [heading: string, rule: string]>} */
const tieBreakTexts = () => ({
  buchholz: [t('event.buchholz'), t('event.buchholzRule')],
  sonnebornBerger: [t('event.berger'), t('event.bergerRule')],
  wins: [t('event.wins'), t('event.winsRule')],
  boxes: [t('event.boxes'), t('event.boxesRule')],
});

/** @param {{tournament: Tournament, place: Place, onShowAll: () => void}} props */
export function StandingsCard({ tournament, place, onShowAll }) {
  const { entrants, round, format, tieBreaks, standings: shown } = tournament;
  const [chosen, setChosen] = useState('');
  const [explained, setExplained] = useState(false);
  const onToggle = (/** @type {Event} */ event) => setExplained(/** @type {HTMLDetailsElement} */ (event.target).open);
  const own = place.standing;
  const lines =
    own && !shown.some(({ player }) => player === own.player)
      ? [...shown, { ...own, name: shownName(own.name) }]
      : shown;
  const standing = lines.find(({ player }) => player === chosen);
  const columns = round > 0 && explained ? tieBreaks : [];
  const texts = tieBreakTexts();

  const row = (/** @type {Standing} */ line) =>
    h(
      'tr',
      { key: line.player, class: line.player === place.player ? 'own' : '' },
      h('td', { class: 'rank' }, line.rank),
      h(
        'th',
        { scope: 'row' },
        h(
          'button',
          { type: 'button', onClick: () => setChosen(line.player) },
          h('bdi', null, line.name),
          line.withdrawn && h('small', null, t('event.withdrawn')),
          line.room && h('small', { class: 'playing' }, t('event.live')),
        ),
      ),
      round > 0 && h('td', { class: 'points' }, pointsText(line.points)),
      columns.map((rule) => h('td', { class: 'tie-break' }, line[rule]?.toLocaleString(locale))),
    );
  const head = h(
    'tr',
    null,
    h('th', { scope: 'col', class: 'rank' }, t('event.rank')),
    h('th', { scope: 'col' }, t('event.player')),
    round > 0 && h('th', { scope: 'col', class: 'points' }, t('event.pointsHeading')),
    columns.map((rule) => h('th', { scope: 'col', class: 'tie-break' }, texts[rule][0])),
  );
  const scoring = {
    swiss: t('event.swissScoring'),
    arena: t('event.arenaScoring'),
    'round-robin': t('event.roundRobinScoring'),
  }[format];
  const rules = [...tieBreaks.map((rule) => texts[rule][1]), t('event.joinedRule')];
  return h(
    'section',
    { class: 'card' },
    h(
      'div',
      { class: 'card-title' },
      h('h2', null, round > 0 ? t('event.standings') : t('app.players')),
      h('span', { class: 'muted' }, t('event.players', { count: entrants })),
    ),
    lines.length === 0
      ? h('p', { class: 'muted' }, t('event.nobodyYet'))
      : h('table', { class: 'standings' }, h('thead', null, head), h('tbody', null, lines.map(row))),
    shown.length < entrants && h(Button, { onClick: onShowAll }, t('event.showAll')),
    h(
      'details',
      { class: 'rules', onToggle },
      h('summary', null, t('event.howRanked')),
      h('p', null, scoring),
      h(
        'ol',
        null,
        rules.map((rule) => h('li', null, rule)),
      ),
    ),
    standing && h(PlayerDialog, { tournament, standing, organiser: place.organiser, onClose: () => setChosen('') }),
  );
}
