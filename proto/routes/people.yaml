docs: api.md
routes:
  GET /api/me/blocks:
    id: listBlocks
    summary: List whom the caller has blocked
    token: any
    answers: {200: BlockList}

  PUT /api/me/blocks/{who}:
    id: block
    summary: Block someone, by handle or by player id
    token: any
    answers: {200: ChallengePreferences}

  DELETE /api/me/blocks/{who}:
    id: unblock
    summary: Stop blocking someone
    token: any
    answers: {200: ChallengePreferences}

  POST /api/me/guest:
    id: adoptGuest
    summary: Give the account a guest's games, offers, tournaments and blocks
    token: session
    body: GuestToken
    answers: {204: nothing}

  GET /api/me/progress:
    id: getProgress
    summary: Read what the account has solved
    token: session
    answers: {200: Progress}

  POST /api/me/progress:
    id: mergeProgress
    summary: Merge what a device knows into the account's progress
    token: session
    body: Progress
    answers: {200: Progress}
