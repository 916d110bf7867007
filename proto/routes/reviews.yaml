docs: api.md
routes:
  GET /api/rooms/{code}/games/{game}/record:
    id: getRecord
    summary: Download a game as a record
    answers: {200: text/plain}

  GET /api/rooms/{code}/games/{game}/review:
    id: getReview
    summary: Review a finished game
    token: optional
    answers: {200: lines of ReviewLine}

  POST /api/records:
    id: importRecord
    summary: Keep a record as game 1 of a new room
    query:
      size: {type: string, description: 'Such as 5x5, for a format that does not hold it.'}
      format: {type: string, enum: [doublecross, ksquares, dabble, openspiel, littlegolem, contest, diagram], description: Without it the content decides.}
    body: application/octet-stream
    answers: {201: ImportedGame}
