docs: api.md
routes:
  GET /api/handle:
    id: suggestHandle
    summary: Make up a handle that is free
    answers: {200: FreeHandle}

  POST /api/players:
    id: signUp
    summary: Make an account, which takes over the games of a guest's token
    token: optional
    body: SignUp
    answers: {201: Session}

  GET /api/sessions:
    id: listSessions
    summary: List the account's sessions
    token: session
    answers: {200: DeviceList}

  POST /api/sessions:
    id: signIn
    summary: Sign in
    body: SignIn
    answers: {201: Session}

  DELETE /api/sessions/{id}:
    id: endSession
    summary: End a session by its id, or the `current` one, or all `others`
    token: session
    answers: {204: nothing}

  GET /api/me:
    id: getMyProfile
    summary: Read the account's own profile
    token: session
    answers: {200: Profile}

  DELETE /api/me:
    id: deleteAccount
    summary: Delete the account
    token: session
    body: Confirmation
    answers: {204: nothing}

  POST /api/me/codes:
    id: newDeviceCode
    summary: Make a code that signs in another device
    token: session
    optionalBody: DeviceCodeRequest
    answers: {201: DeviceCode}

  PUT /api/me/password:
    id: changePassword
    summary: Change the password, end every session, and begin a new one
    token: session
    body: PasswordChange
    answers: {200: Session}

  POST /api/me/recovery:
    id: newRecoveryCode
    summary: Replace the recovery code
    token: session
    body: Confirmation
    answers: {201: RecoveryCode}

  GET /api/me/export:
    id: exportAccount
    summary: Download everything about the account
    token: session
    answers: {200: application/zip}

  GET /api/me/data/{name}:
    id: getDocument
    summary: Read a document that a client keeps for the account
    token: session
    answers: {200: object}

  PUT /api/me/data/{name}:
    id: putDocument
    summary: Replace such a document
    token: session
    body: object
    answers: {204: nothing}

  GET /api/players/{handle}:
    id: getProfile
    summary: Read a player's profile
    token: optional
    answers: {200: Profile}

  GET /api/players/{handle}/games:
    id: listPlayerGames
    summary: List a player's games, newest first
    token: optional
    query:
      limit: {type: integer, minimum: 1, maximum: 100, description: A page's length.}
      cursor: {type: string, description: The `next` of the page before.}
      kind: {type: string, enum: [rated, casual], description: Only such games.}
      result: {type: string, enum: [win, draw, loss], description: The player's result.}
      opponent: {type: string, description: 'A handle, or such as `bot:strong`.'}
      size: {type: string, description: Such as 5x5.}
    answers: {200: GameList}

  GET /api/players/{handle}/records:
    id: exportPlayerGames
    summary: Download the records of a player's games
    token: optional
    query:
      kind: {type: string, enum: [rated, casual], description: Only such games.}
      result: {type: string, enum: [win, draw, loss], description: The player's result.}
      opponent: {type: string, description: 'A handle, or such as `bot:strong`.'}
      size: {type: string, description: Such as 5x5.}
    answers: {200: application/zip}

  GET /api/leaderboard:
    id: getLeaderboard
    summary: List the best people and the best programs
    query:
      kind: {type: string, enum: [live, slow, bots], description: "The rating by which people are ranked: live, unless given."}
    answers: {200: Leaderboard}
