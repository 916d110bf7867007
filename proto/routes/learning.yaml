docs: api.md
routes:
  GET /api/lessons:
    id: listLessons
    summary: Read all the lessons
    answers: {200: Course}

  GET /api/puzzles/daily:
    id: getDailyPuzzle
    summary: Read today's puzzle
    answers: {200: Puzzle}

  GET /api/puzzles/next:
    id: getNextPuzzle
    summary: Choose a puzzle near a rating
    query:
      rating: {type: integer, description: 0 to 4000.}
      theme: {type: string, description: A lesson's id.}
      not: {type: string, description: 'Ids to leave out, with commas between them.'}
    answers: {200: Puzzle}

  GET /api/puzzles/{id}:
    id: getPuzzle
    summary: Read a puzzle
    answers: {200: Puzzle}

  POST /api/exercise:
    id: judgeMove
    summary: Judge a move of an exercise, or give a hint
    token: optional
    body: Attempt
    answers: {200: Judgement}

  POST /api/analysis:
    id: analyse
    summary: Analyse a position
    token: optional
    body: Variation
    answers: {200: lines of AnalysisLine}

  POST /api/positions:
    id: readPosition
    summary: Read a record or a diagram, and keep nothing
    query:
      size: {type: string, description: 'Such as 5x5, for a format that does not hold it.'}
      format: {type: string, enum: [doublecross, ksquares, dabble, openspiel, littlegolem, contest, diagram], description: Without it the content decides.}
    body: application/octet-stream
    answers: {200: Reading}

  POST /api/positions/start:
    id: startingPosition
    summary: Turn a variation into the position that a new room takes
    body: Variation
    answers: {200: Position}
