docs: api.md
routes:
  POST /api/challenges:
    id: createChallenge
    summary: Challenge a player
    token: any
    body: ChallengeRequest
    answers: {201: Challenge}

  DELETE /api/challenges/{id}:
    id: withdrawChallenge
    summary: Withdraw a challenge
    token: any
    answers: {200: Challenge}

  POST /api/challenges/{id}/accept:
    id: acceptChallenge
    summary: Accept a challenge, and get its room
    token: any
    answers: {200: Room}

  POST /api/challenges/{id}/decline:
    id: declineChallenge
    summary: Decline a challenge
    token: any
    optionalBody: Decline
    answers: {200: Challenge}

  GET /api/me/challenges:
    id: listChallenges
    summary: List the caller's challenges
    token: any
    answers: {200: Challenges}

  GET /api/me/challenges/choices:
    id: getChoices
    summary: Read who may challenge the account
    token: session
    answers: {200: ChallengePreferences}

  PUT /api/me/challenges/choices:
    id: putChoices
    summary: Choose who may challenge the account
    token: session
    body: ChallengeChoices
    answers: {200: ChallengePreferences}

  GET /api/programs:
    id: listPrograms
    summary: List the programs that are waiting for a challenge
    answers: {200: ProgramList}

  GET /api/me/ws:
    id: ownSocket
    summary: Open a WebSocket that follows one's own challenges and games
    answers: {101: nothing}
