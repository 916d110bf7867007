docs: api.md
routes:
  GET /api/tournaments:
    id: listTournaments
    summary: List the public tournaments, the caller's, and the presets
    token: optional
    answers: {200: TournamentList}

  POST /api/tournaments:
    id: createTournament
    summary: Make a tournament, which the caller organises
    description: The same request within a minute gets the first tournament, if it is still waiting and nobody has joined it.
    token: any
    optionalBody: TournamentSettings
    answers: {201: Tournament}

  GET /api/tournaments/{code}:
    id: getTournament
    summary: Read a tournament
    token: optional
    answers: {200: Tournament}

  GET /api/tournaments/{code}/me:
    id: getPlace
    summary: Read the caller's place
    token: optional
    answers: {200: Place}

  GET /api/tournaments/{code}/games:
    id: listPairings
    summary: List a tournament's games
    token: optional
    query:
      round: {type: integer, description: Only this round.}
      player: {type: string, description: Only this player id.}
    answers: {200: PairingList}

  GET /api/tournaments/{code}/results.csv:
    id: getResults
    summary: Download the standings
    token: optional
    answers: {200: text/csv}

  GET /api/tournaments/{code}/records.zip:
    id: getTournamentRecords
    summary: Download a record of each game that is over
    token: optional
    answers: {200: application/zip}

  POST /api/tournaments/{code}/join:
    id: joinTournament
    summary: Join, or come back
    token: any
    optionalBody: Entry
    answers: {200: Place}

  POST /api/tournaments/{code}/withdraw:
    id: withdrawFromTournament
    summary: Stop being paired
    token: any
    answers: {200: Place}

  POST /api/tournaments/{code}/claim:
    id: claimPass
    summary: Use a pass on this device
    token: any
    body: Pass
    answers: {200: Place}

  POST /api/tournaments/{code}/pass:
    id: makePass
    summary: As organiser, make a new pass for a `player`, or for oneself
    token: any
    optionalBody: Order
    answers: {200: IssuedPass}

  POST /api/tournaments/{code}/start:
    id: startTournament
    summary: As organiser, begin
    token: any
    answers: {200: Tournament}

  POST /api/tournaments/{code}/pause:
    id: pauseTournament
    summary: As organiser, stop every game and clock
    token: any
    answers: {200: Tournament}

  POST /api/tournaments/{code}/resume:
    id: resumeTournament
    summary: As organiser, let them go on
    token: any
    answers: {200: Tournament}

  POST /api/tournaments/{code}/next:
    id: nextRound
    summary: As organiser, cut short the pause between rounds, perhaps naming the `round`
    token: any
    optionalBody: Order
    answers: {200: Tournament}

  POST /api/tournaments/{code}/end:
    id: endTournament
    summary: As organiser, make the standings final
    token: any
    answers: {200: Tournament}

  POST /api/tournaments/{code}/rename:
    id: renameEntrant
    summary: As organiser, give a `player` another `name`
    token: any
    body: Order
    answers: {200: Tournament}

  POST /api/tournaments/{code}/remove:
    id: removeEntrant
    summary: As organiser, remove a `player`
    token: any
    body: Order
    answers: {200: Tournament}

  POST /api/tournaments/{code}/correct:
    id: correctResult
    summary: As organiser, set the `winners` of the game in a `room`
    token: any
    body: Order
    answers: {200: Tournament}

  GET /api/ws:
    id: topicSocket
    summary: Open a WebSocket that follows tournaments and rooms
    answers: {101: nothing}
