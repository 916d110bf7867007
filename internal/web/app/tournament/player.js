// One entrant's games, and what the organiser can do about them.
/** @import { Pairing, Standing, Tournament } from '../core/wire.js' */
import { h } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { api, useInfo } from '../core/api.js';
import { shownName, t } from '../core/text.js';
import { facts } from '../core/words.js';
import { Button, Form, labelled, NameInput, Select } from '../ui/controls.js';
import { Confirm, Dialog } from '../ui/dialog.js';
import { complain, toast } from '../ui/notices.js';
import { PlayerName } from '../ui/player-name.js';
import { order, PassDialog } from './organiser.js';
import { namesOf, pointsText } from './words.js';

/** @param {{tournament: Tournament, standing: Standing, organiser: boolean, onClose: () => void}} props */
export function PlayerDialog({ tournament, standing, organiser, onClose }) {
  const { code } = tournament;
  const { player, name, handle, rank, points, wins, draws, losses, byes } = standing;
  const [step, setStep] = useState('');
  const [games, setGames] = useState(/** @type {Pairing[]} */ ([]));
  const load = () =>
    api(`api/tournaments/${code}/games?player=${player}`).then((answer) => setGames(answer.games), complain);
  useEffect(() => void load(), [wins, draws, losses, standing.room]);

  if (step === 'move') return h(PassDialog, { tournament, standing, onClose });
  if (step === 'remove') {
    const onConfirm = () => order(code, 'remove', { player }).catch(complain);
    const texts = { title: t('event.removeTitle', { name }), text: t('event.removeText'), action: t('event.remove') };
    return h(Confirm, { ...texts, onConfirm, onClose });
  }
  const lines = games.map((game) =>
    h(GameLine, { key: game.room, tournament, game, player, organiser, onChange: load }),
  );
  const tally = facts(
    t('event.rankAndPoints', { rank, points: pointsText(points) }),
    t('event.tally', { wins, draws, losses }),
    byes > 0 && t('event.byes', { count: byes }),
  );
  return h(
    Dialog,
    { title: name, onClose },
    handle && h(PlayerName, { name: handle, handle }),
    h('p', { class: 'muted' }, tally),
    lines.length > 0 && h('ul', { class: 'entrant-games' }, lines),
    organiser && [
      !tournament.class && h(RenameForm, { code, standing }),
      h(
        'div',
        { class: 'actions' },
        !handle && h(Button, { onClick: () => setStep('move') }, t('event.move')),
        h(Button, { onClick: () => setStep('remove') }, t('event.remove')),
      ),
    ],
  );
}

/** @param {{tournament: Tournament, game: Pairing, player: string, organiser: boolean, onChange: () => void}} props */
function GameLine({ tournament, game, player, organiser, onChange }) {
  const other = game.players[0] === player ? 1 : 0;
  const name = shownName(namesOf(game)[other]);
  /** @type {Record<string, [text: string, winners: string[]]>} */
  const results = {
    won: [t('event.won'), [player]],
    drew: [t('event.drew'), game.players],
    lost: [t('event.lost'), [game.players[other]]],
    void: [t('event.void'), []],
  };
  const live = game.status === 'playing';
  const value = live ? '' : (Object.keys(results).find((key) => `${results[key][1]}` === `${game.winners}`) ?? '');
  const choices = Object.entries(results).map(([key, [text]]) => [key, text]);
  if (live) choices.unshift(['', t('event.live')]);
  // An arrow key changes a menu's choice, so choosing sets nothing.
  const [chosen, choose] = useState(value);
  const [asking, setAsking] = useState(false);
  useLayoutEffect(() => choose(value), [value]);
  const line = useRef(/** @type {HTMLLIElement | null} */ (null));
  const done = () => {
    line.current?.querySelector('select')?.focus(); // The button is about to go.
    toast(t('event.resultSet'));
  };
  const correct = () =>
    order(tournament.code, 'correct', { room: game.room, winners: results[chosen][1] })
      .then(done, complain)
      .finally(onChange);
  const action = t('event.setResult');
  const notes = facts(
    tournament.format !== 'arena' && t('event.round', { round: game.round }),
    game.reason === 'no_show' && t('event.forfeit'),
    game.late && t('event.late'),
    game.corrected && t('event.corrected'),
  );
  return h(
    'li',
    { ref: line },
    h('a', { class: 'who', href: `r/${game.room}` }, h('bdi', { class: 'name' }, name), h('small', null, notes)),
    organiser
      ? h(Select, { 'aria-label': t('event.resultAgainst', { name }), value: chosen, choices, onChoose: choose })
      : h('b', null, choices.find(([key]) => key === value)?.[1]),
    chosen !== value &&
      organiser &&
      h(Button, { kind: 'primary', onClick: live ? () => setAsking(true) : correct }, action),
    asking &&
      live &&
      h(Confirm, {
        title: t('event.stopGameTitle'),
        text: t('event.stopGameText'),
        action,
        onConfirm: correct,
        onClose: () => setAsking(false),
      }),
  );
}

/** @param {{code: string, standing: Standing}} props */
function RenameForm({ code, standing }) {
  const [name, setName] = useState(standing.name);
  if (useInfo().generatedNames) return null;
  return h(
    Form,
    { class: 'inline-form', onSubmit: () => order(code, 'rename', { player: standing.player, name }) },
    labelled(t('event.name'), h(NameInput, { value: name, onText: setName, required: true, autocomplete: 'off' })),
    h('button', { type: 'submit', class: 'button' }, t('event.rename')),
  );
}
